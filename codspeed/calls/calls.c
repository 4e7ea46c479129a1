/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "calls.h"

#include "../options.h"
#include "../profile.h"
#include "../trace.h"
#include "functions.h"
#include "pub_tool_aspacemgr.h"
#include "pub_tool_mallocfree.h"
#include "pub_tool_threadstate.h"
#include "pub_tool_transtab.h"
#include "pub_tool_vki.h"
#include "symbols.h"

/* Other threads' costs go to the function that this one is in. */
static ThreadId followed_thread = VG_INVALID_THREADID;

Bool calls_follow_native(void)
{
	return options.attribution == ATTRIBUTE_TO_NATIVE;
}

void calls_probe(enum probe probe, Addr address, Addr stack_pointer, struct moment moment)
{
	if (probe == PROBE_FRAME) {
		frames_note_change(moment, followed_thread != VG_INVALID_THREADID);
	} else if (VG_(get_running_tid)() != followed_thread) {
		return;
	} else if (probe == PROBE_RETURN) {
		shadow_return_native(moment, stack_pointer, !calls_follow_native());
	} else {
		UInt function = symbols_find(address);
		if (function != NO_FUNCTION)
			shadow_enter_native(moment, stack_pointer, function, True);
	}
}

Bool calls_probe_entry_of(Addr address)
{
	return calls_follow_native() ? symbols_name_one_at(address) : symbols_get(address) != NO_FUNCTION;
}

Bool calls_probe_target(Addr from, Addr target, Bool is_call)
{
	if (!calls_follow_native())
		return False;
	if (!is_call)
		return !target && symbols_is_stub(from);
	return !target || !(symbols_name_one_at(target) || symbols_is_stub(target));
}

Bool calls_probe_stores_of(Addr address)
{
	const NSegment *segment = frames_watched ? VG_(am_find_nsegment)(address) : NULL;
	return segment && segment->kind != SkFileC;
}

/*
 * The JIT exports no function to mark. But opcache compiles machine code, and stores scripts and classes, only while
 * it holds its lock, which is on the first byte of a file.
 */
void calls_note_fcntl(const UWord *arguments)
{
	enum {
		WRITE_LOCK = 1,
		UNLOCK = 2,
		NO_STACK_POINTER = 1
	};
	const struct vki_flock *lock = (const struct vki_flock *)arguments[2];
	if (!frames_watched || VG_(get_running_tid)() != followed_thread ||
		(arguments[1] != VKI_F_SETLKW && arguments[1] != VKI_F_SETLK) ||
		!VG_(am_is_valid_for_client)(arguments[2], sizeof *lock, VKI_PROT_READ) || lock->l_start ||
		lock->l_len != 1)
		return;
	struct moment now = {trace_read().instructions, 0};
	UInt compiling = functions_number((struct function_name){"runtime", "", "(compiling)", "", 0});
	if (lock->l_type == WRITE_LOCK && arguments[1] == VKI_F_SETLKW)
		shadow_enter_native(now, NO_STACK_POINTER, compiling, False);
	else if (lock->l_type == UNLOCK)
		shadow_return_native(now, NO_STACK_POINTER, True);
}

Bool calls_answer_request(const UWord *arguments)
{
	if (options.attribution != ATTRIBUTE_TO_PHP)
		return arguments[0] >= TALLY_REQUEST_DESCRIBE_PHP && arguments[0] <= TALLY_REQUEST_MARK_BUILT_IN;
	switch (arguments[0]) {
	case TALLY_REQUEST_DESCRIBE_PHP:
		frames_set_layout((const struct tally_php_layout *)arguments[1]);
		VG_(discard_translations_safely)(VKI_PAGE_SIZE, ~0UL - VKI_PAGE_SIZE, "calls");
		return True;
	case TALLY_REQUEST_MARK_TASK:
		symbols_set(arguments[1],
			functions_number((struct function_name){"runtime", "", (const HChar *)arguments[2], "", 0}));
		return True;
	case TALLY_REQUEST_MARK_BUILT_IN:
		symbols_set(arguments[1], frames_function(arguments[2]));
		return True;
	default:
		return False;
	}
}

void calls_begin(void)
{
	if (!options.attribution || followed_thread != VG_INVALID_THREADID)
		return;
	followed_thread = VG_(get_running_tid)();
	frames_begin();
}

void calls_dump(void)
{
	if (!options.attribution)
		return;
	HChar *path = profile_path(".calls");
	ledger_close(path);
	VG_(free)(path);
	shadow_clear();
	followed_thread = VG_INVALID_THREADID;
}
