/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Tally's engine: a Valgrind tool that counts instructions and system calls, and the misses of three
 * simulated caches. It answers Callgrind's client requests and writes Callgrind's format.
 *
 * It counts what the program runs in user space, in all its threads and the children that it starts
 * meanwhile. It does not see the kernel's work, and models no branch prediction, prefetching or TLB.
 */
#include "pub_tool_basics.h"

#include "callgrind.h"
#include "calls/calls.h"
#include "children.h"
#include "costs.h"
#include "direct.h"
#include "handback.h"
#include "instrument.h"
#include "options.h"
#include "profile.h"
#include "pub_tool_options.h"
#include "requests.h"
#include "syscalls.h"
#include "trace.h"

static void dump(const HChar *label)
{
	if (children_include_self())
		return;
	struct costs costs = costs_take();
	if (!children_add_costs(&costs))
		costs.sightings |= 1U << SAW_UNFINISHED_CHILD;
	profile_add_part(label, &costs);
	calls_dump();
}

static Bool answer_request(ThreadId thread, UWord *arguments, UWord *result)
{
	switch (arguments[0]) {
	case VG_USERREQ__DUMP_STATS:
		dump("");
		break;
	case VG_USERREQ__DUMP_STATS_AT:
		dump((const HChar *)arguments[1]);
		break;
	case VG_USERREQ__ZERO_STATS:
		costs_take();
		break;
	case VG_USERREQ__TOGGLE_COLLECT:
		costs_toggle_collecting();
		calls_begin();
		break;
	case VG_USERREQ__START_INSTRUMENTATION:
	case VG_USERREQ__STOP_INSTRUMENTATION:
		costs_set_simulating(arguments[0] == VG_USERREQ__START_INSTRUMENTATION);
		break;
	case TALLY_REQUEST_BEGIN_CASE:
		syscalls_begin_case();
		break;
	default:
		if (!calls_answer_request(arguments))
			return False;
	}
	*result = 0;
	return True;
}

static IRSB *instrument(VgCallbackClosure *closure, IRSB *block, const VexGuestLayout *layout,
	const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word, IRType host_word)
{
	return instrument_block(block, options.simulate_caches);
}

static void start(void)
{
	if (options.copies_code)
		direct_start();
	children_init();
	if (children_include_self())
		options.attribution = ATTRIBUTE_NOTHING;
	if (children_include_self())
		syscalls_begin_case();
	else
		handback_init();
	costs_set_simulating(options.simulate_at_start || children_include_self());
	if (options.collect_at_start || children_include_self())
		costs_toggle_collecting();
}

static void finish(Int exit_code)
{
	children_report(True);
	struct costs rest = costs_take();
	if (rest.of[EVENT_INSTRUCTIONS])
		profile_add_part("exit", &rest);
	handback_flush();
}

static void configure_translator(void)
{
	/* Only a crash needs exact registers in the middle of a block. */
	VG_(clo_vex_control).iropt_register_updates_default = VexRegUpdSpAtMemAccess;
	VG_(clo_px_file_backed) = VexRegUpdSpAtMemAccess;
	/* Chasing runs both sides of some branches, which counted 2.7 % too many instructions in a sort. */
	VG_(clo_vex_control).guest_chase = False;
	VG_(clo_vex_control).iropt_unroll_thresh = 0;
}

static void describe(void)
{
	VG_(details_name)("tally-engine");
	VG_(details_version)(NULL);
	VG_(details_description)("an instruction counter and cache simulator");
	VG_(details_copyright_author)("Copyright (C) Tally contributors, GNU GPL version 2 or later.");
	VG_(details_bug_reports_to)("Tally's issue tracker");
	VG_(details_avg_translation_sizeB)(400);
	VG_(basic_tool_funcs)(start, instrument, finish);
	VG_(needs_client_requests)(answer_request);
	configure_translator();
	options_init();
	syscalls_init();
	trace_init();
}

VG_DETERMINE_INTERFACE_VERSION(describe)
