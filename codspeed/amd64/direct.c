/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Takes the place of Valgrind's dispatcher, and passes control between copied code and Valgrind's translations. */
#include "../direct.h"

#include "../core.h"
#include "../handback.h"
#include "../options.h"
#include "../trace.h"
#include "blocks.h"
#include "libvex_guest_amd64.h"
#include "libvex_trc_values.h"
#include "machine.h"
#include "pub_tool_libcassert.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_machine.h"
#include "pub_tool_options.h"
#include "pub_tool_threadstate.h"
#include "pub_tool_vki.h"
#include "pub_tool_vkiscnums.h"

enum {
	/* After this many instructions Valgrind gets to deliver signals and to run another thread. */
	TIME_SLICE = 5000000,
	/* Carry, parity, adjust, zero, sign, direction and overflow. The others are only Valgrind's to simulate. */
	REAL_FLAGS = 0xCD5,
	DEFAULT_MXCSR = 0x1F80,
	MXCSR_ROUNDING_SHIFT = 13,
	MAIN_THREAD = 1,
};

_Static_assert(offsetof(struct machine, flags) == MACHINE_FLAGS && offsetof(struct machine, cursor) == MACHINE_CURSOR &&
		offsetof(struct machine, vectors) == MACHINE_VECTORS &&
		offsetof(struct machine, detail) == MACHINE_DETAIL &&
		offsetof(struct machine, spilled_rcx) == MACHINE_SPILLED_RCX,
	"switch.S must know the machine's layout");

struct machine machine __attribute__((aligned(64)));

static Bool is_on;
static Int usual_block_length;

static Bool has_wide_vectors(const VexGuestAMD64State *state)
{
	const ULong *words = (const ULong *)&state->guest_YMM0;
	ULong upper = 0;
	for (Int i = 0; i < 16; i++)
		upper |= words[4 * i + 2] | words[4 * i + 3];
	return upper != 0;
}

/* Valgrind itself has no use for the real fs register. */
static void use_thread_block(ULong base)
{
	static ThreadId last_thread;
	if (base == machine.thread_block && last_thread == VG_(get_running_tid)())
		return;
	last_thread = VG_(get_running_tid)();
	machine.thread_block = base;
	VG_(do_syscall)(__NR_arch_prctl, VKI_ARCH_SET_FS, base, 0, 0, 0, 0, 0, 0);
}

static void load_machine(VexGuestAMD64State *state)
{
	__builtin_memcpy(machine.registers, &state->guest_RAX, sizeof machine.registers);
	machine.flags = LibVEX_GuestAMD64_get_rflags(state) & REAL_FLAGS;
	machine.vectors = &state->guest_YMM0;
	use_thread_block(state->guest_FS_CONST);
	if (state->guest_SSEROUND)
		__builtin_ia32_ldmxcsr(DEFAULT_MXCSR | state->guest_SSEROUND << MXCSR_ROUNDING_SHIFT);
}

static void store_machine(VexGuestAMD64State *state)
{
	__builtin_memcpy(&state->guest_RAX, machine.registers, sizeof machine.registers);
	ULong simulated = state->guest_IDFLAG << 21 | state->guest_ACFLAG << 18;
	LibVEX_GuestAMD64_put_rflags((machine.flags & REAL_FLAGS) | simulated, state);
	if (state->guest_SSEROUND)
		__builtin_ia32_ldmxcsr(DEFAULT_MXCSR);
}

/* Runs the code until it is left, and brings the trace's counter up to date. Returns a LEFT_ reason. */
static Int run_once(const void *code, VexGuestAMD64State *state, Bool records_accesses)
{
	ULong *counter = (ULong *)(state + 1);
	UShort bytes = (UShort)*counter;
	machine.cursor = records_accesses ? (Long)(bytes / TRACE_RECORD_SIZE) - TRACE_DRAIN_AT : -TIME_SLICE;
	machine.instructions = *counter >> TRACE_INSTRUCTION_SHIFT;
	Int reason = machine_run(code, has_wide_vectors(state));
	if (!records_accesses) {
		*counter += (ULong)(machine.cursor + TIME_SLICE) << TRACE_INSTRUCTION_SHIFT;
		return reason;
	}
	*counter -= bytes;
	if (machine.cursor >= 0)
		trace_drain_records(counter, machine.cursor + TRACE_DRAIN_AT);
	else
		*counter += (machine.cursor + TRACE_DRAIN_AT) * TRACE_RECORD_SIZE;
	return reason;
}

/* Returns false if the time slice is over, and true if the next instruction is Valgrind's. */
static Bool run_copied_code(VexGuestAMD64State *state, ULong slice_start)
{
	const ULong *counter = (const ULong *)(state + 1);
	Bool records_accesses = options.simulate_caches && trace_is_simulating();
	const void *code = blocks_find(state->guest_RIP, records_accesses, LEFT_SPENT, 0);
	if (!code)
		return True;
	load_machine(state);
	Bool has_time = True;
	while (code && has_time) {
		Int reason = run_once(code, state, records_accesses);
		state->guest_RIP = reason == LEFT_UNLINKED ? blocks_target_of(machine.detail) : machine.detail;
		if (reason == LEFT_FOR_VALGRIND)
			break;
		has_time = (*counter >> TRACE_INSTRUCTION_SHIFT) - slice_start < TIME_SLICE;
		code = blocks_find(state->guest_RIP, records_accesses, reason, machine.detail);
	}
	store_machine(state);
	return has_time;
}

/* Valgrind grows the stack when the program faults on it, which it cannot do from copied code. */
static void grow_stack_fully(void)
{
	static Bool is_grown;
	if (!is_grown)
		VG_(extend_stack)
	(MAIN_THREAD,
		VG_(thread_get_stack_max)(MAIN_THREAD) + 1 - VG_(thread_get_stack_size)(MAIN_THREAD) + VKI_PAGE_SIZE);
	is_grown = True;
}

void WRAPPED(vgPlain_disp_run_translations)(UWord exit[2], void *guest_state, Addr code)
{
	if (!is_on) {
		REAL(vgPlain_disp_run_translations)(exit, guest_state, code);
		return;
	}
	VexGuestAMD64State *state = guest_state;
	ULong slice_start = *(const ULong *)(state + 1) >> TRACE_INSTRUCTION_SHIFT;
	Addr translated = state->guest_RIP;
	/* After a fault Valgrind insists that `exit` is untouched, so it is written last. */
	UWord last_exit[2];
	grow_stack_fully();
	do {
		if (!run_copied_code(state, slice_start)) {
			state->host_EvC_COUNTER = -1;
			exit[0] = EXIT_TIME_SLICE_OVER;
			return;
		}
		if (state->guest_RIP != translated &&
			!VG_(search_transtab)(&code, NULL, NULL, state->guest_RIP, False)) {
			exit[0] = EXIT_NOT_TRANSLATED;
			return;
		}
		translated = state->guest_RIP;
		REAL(vgPlain_disp_run_translations)(last_exit, state, code);
	} while (last_exit[0] == VEX_TRC_JMP_BORING);
	exit[0] = last_exit[0];
	exit[1] = last_exit[1];
}

/* Without these a translation goes on to no other, but returns to the loop above. */
VexTranslateResult WRAPPED(LibVEX_Translate)(VexTranslateArgs *arguments)
{
	if (is_on) {
		arguments->disp_cp_chain_me_to_slowEP = NULL;
		arguments->disp_cp_chain_me_to_fastEP = NULL;
		arguments->disp_cp_xindir = NULL;
	}
	return REAL(LibVEX_Translate)(arguments);
}

static void note_unmapped(Addr start, SizeT size)
{
	blocks_note_change(start, size, NOW_ANYTHING);
}

static void note_mapped(Addr start, SizeT size, Bool readable, Bool writable, Bool executable, ULong debug_info)
{
	blocks_note_change(start, size, NOW_ANYTHING);
}

static void note_moved(Addr from, Addr to, SizeT size)
{
	blocks_note_change(to, size, NOW_ANYTHING);
}

static void note_protected(Addr start, SizeT size, Bool readable, Bool writable, Bool executable)
{
	if (executable)
		blocks_note_change(start, size, readable && !writable ? NOW_FIXED_CODE : NOW_ANYTHING);
	else
		blocks_note_change(start, size, NOW_NOT_CODE);
}

void direct_start(void)
{
	const UInt needed = VEX_HWCAPS_AMD64_AVX2 | VEX_HWCAPS_AMD64_BMI;
	VexArchInfo processor;
	VG_(machine_get_VexArchInfo)(NULL, &processor);
	is_on = (processor.hwcaps & needed) == needed && blocks_init();
	if (!is_on)
		return;
	usual_block_length = VG_(clo_vex_control).guest_max_insns;
	VG_(clo_vex_control).guest_max_insns = 1;
	VG_(track_die_mem_munmap)(note_unmapped);
	VG_(track_new_mem_mmap)(note_mapped);
	VG_(track_copy_mem_remap)(note_moved);
	VG_(track_change_mem_mprotect)(note_protected);
}

void direct_stop(void)
{
	if (!is_on)
		return;
	is_on = False;
	handback_stop();
	vex_control.guest_max_insns = usual_block_length;
	VG_(discard_translations)(VKI_PAGE_SIZE, ~0ULL - VKI_PAGE_SIZE, "direct_stop");
}

void direct_adopt(Addr address, Bool records_accesses, Bool is_listed)
{
	blocks_adopt(address, records_accesses, is_listed);
}

void direct_link_all(void)
{
	blocks_link_all();
}
