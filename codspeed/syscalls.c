/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "syscalls.h"

#include "calls/calls.h"
#include "children.h"
#include "costs.h"
#include "direct.h"
#include "pub_tool_aspacemgr.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_guest.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_machine.h"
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

/*
 * libxml seeds its hash tables with time() at start-up. Their collisions decide what it allocates, and so
 * where everything that is allocated later lies. PHP takes the request's time from another clock.
 */
static void pin_start_time(ThreadId thread, UInt number, const UWord *arguments)
{
	static const Long fixed = 1000000000;
#ifdef __NR_time
	if (number != __NR_time)
		return;
	VG_(set_shadow_regs_area)
	(thread, 0, offsetof(VexGuestArchState, guest_RAX), sizeof fixed, (const UChar *)&fixed);
	if (arguments[0])
		*(Long *)arguments[0] = fixed;
#else
	enum {
		CLOCK_OF_TIME = 5
	}; /* CLOCK_REALTIME_COARSE */
	if (number == __NR_clock_gettime && arguments[0] == CLOCK_OF_TIME)
		*(struct vki_timespec *)arguments[1] = (struct vki_timespec){fixed, 0};
#endif
}

static Bool handles_faults(UWord signal, UWord action)
{
	/* The handler comes first in the action. 0 and 1 are the default and ignoring. */
	return (signal == VKI_SIGSEGV || signal == VKI_SIGBUS || signal == VKI_SIGFPE || signal == VKI_SIGILL) &&
		VG_(am_is_valid_for_client)(action, sizeof(UWord), VKI_PROT_READ) && *(const UWord *)action > 1;
}

static Bool is_random_device(UWord path)
{
	static const HChar devices[][sizeof "/dev/urandom"] = {"/dev/urandom", "/dev/random"};
	for (UInt i = 0; i < 2; i++)
		if (VG_(am_is_valid_for_client)(path, sizeof devices[i], VKI_PROT_READ) &&
			VG_(strncmp)((const HChar *)path, devices[i], sizeof devices[i]) == 0)
			return True;
	return False;
}

/* Valgrind hides the vDSO, so every clock is a system call. PHP reads time() for each file that it loads. */
static void look_out(UInt number, const UWord *arguments)
{
	switch (number) {
#ifdef __NR_time
	case __NR_time:
#endif
	case __NR_clock_gettime:
	case __NR_gettimeofday:
	case __NR_getrusage:
		if (costs_are_collected())
			costs_note_sighting(SAW_CLOCK);
		break;
	case __NR_getrandom:
	case __NR_openat:
		if (number == __NR_getrandom || is_random_device(arguments[1]))
			costs_note_sighting(SAW_RANDOM);
		break;
	case __NR_socket:
	case __NR_socketpair:
		costs_note_sighting(SAW_SOCKET);
		break;
	case __NR_clone:
		costs_note_sighting(arguments[0] & VKI_CLONE_THREAD ? SAW_THREAD : SAW_CHILD);
		break;
	default:
		break;
	}
}

static void before_call(ThreadId thread, UInt number, UWord *arguments, UInt count)
{
	costs_note_system_call();
	if (case_begun)
		look_out(number, arguments);
	if (number == __NR_fcntl)
		calls_note_fcntl(arguments);
	if (number == __NR_execve || number == __NR_execveat)
		children_report(False);
	if (number == __NR_rt_sigaction && handles_faults(arguments[0], arguments[1]))
		direct_stop();
}

static void after_call(ThreadId thread, UInt number, UWord *arguments, UInt count, SysRes result)
{
	children_note_return();
	if (!case_begun && !sr_isError(result))
		pin_start_time(thread, number, arguments);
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
