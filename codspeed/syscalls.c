/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "syscalls.h"

#include "costs.h"
#include "direct.h"
#include "pub_tool_aspacemgr.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_tooliface.h"
#include "pub_tool_vki.h"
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

static Bool handles_faults(UWord signal, UWord action)
{
	/* The handler comes first in the action. 0 and 1 are the default and ignoring. */
	return (signal == VKI_SIGSEGV || signal == VKI_SIGBUS || signal == VKI_SIGFPE || signal == VKI_SIGILL) &&
		VG_(am_is_valid_for_client)(action, sizeof(UWord), VKI_PROT_READ) && *(const UWord *)action > 1;
}

static void before_call(ThreadId thread, UInt number, UWord *arguments, UInt count)
{
	costs_note_system_call();
	if (number == __NR_rt_sigaction && handles_faults(arguments[0], arguments[1]))
		direct_stop();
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
