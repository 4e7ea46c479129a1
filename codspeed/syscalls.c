/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "syscalls.h"

#include "costs.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_tooliface.h"
#include "pub_tool_vkiscnums.h"

enum {
	HEAP_SEED_SIZE = 32
};

static Bool case_begun;
static Int seeded_pid;

/*
 * Since 8.4, PHP draws a key for its heap's free lists at start-up and again after a fork. The key
 * stays behind in freed memory, where it moves a count by a few instructions.
 */
static void pin_heap_seed(UWord buffer, UWord size)
{
	if (case_begun || size != HEAP_SEED_SIZE || seeded_pid == VG_(getpid)())
		return;
	seeded_pid = VG_(getpid)();
	for (UWord i = 0; i < size; i++)
		((UChar *)buffer)[i] = (UChar)(i * 151 + 7);
}

static void before_call(ThreadId thread, UInt number, UWord *arguments, UInt count)
{
	costs_note_system_call();
}

static void after_call(ThreadId thread, UInt number, UWord *arguments, UInt count, SysRes result)
{
	if (number == __NR_getrandom && !sr_isError(result))
		pin_heap_seed(arguments[0], sr_Res(result));
}

void syscalls_init(void)
{
	VG_(needs_syscall_wrapper)(before_call, after_call);
}

void syscalls_begin_case(void)
{
	case_begun = True;
}
