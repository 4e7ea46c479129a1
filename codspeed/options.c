/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The engine's command line. Options that Callgrind has too have its names and defaults. */
#include "options.h"

#include "pub_tool_libcbase.h"
#include "pub_tool_libcprint.h"
#include "pub_tool_options.h"
#include "pub_tool_tooliface.h"

struct options options = {
	.profile_file = "callgrind.out.%p",
	.copies_code = True,
	.simulate_at_start = True,
	.collect_at_start = True,
};

static Bool read_option(const HChar *argument)
{
	return VG_STR_CLO(argument, "--callgrind-out-file", options.profile_file) ||
		VG_STR_CLO(argument, "--translations-file", options.translations_file) ||
		VG_STR_CLO(argument, "--report-to", options.reports_file) ||
		VG_XACT_CLO(argument, "--attribute=php", options.attribution, ATTRIBUTE_TO_PHP) ||
		VG_XACT_CLO(argument, "--attribute=native", options.attribution, ATTRIBUTE_TO_NATIVE) ||
		VG_BOOL_CLO(argument, "--copy-code", options.copies_code) ||
		VG_BOOL_CLO(argument, "--cache-sim", options.simulate_caches) ||
		VG_BOOL_CLO(argument, "--instr-atstart", options.simulate_at_start) ||
		VG_BOOL_CLO(argument, "--collect-atstart", options.collect_at_start);
}

static void print_usage(void)
{
	VG_(printf)
	("    --callgrind-out-file=<file>  the profile [callgrind.out.%%p]\n"
	 "    --translations-file=<file>   where forks hand their translations back [nowhere]\n"
	 "    --attribute=php|native       at each dump, write the costs of these functions to <profile>.calls\n"
	 "    --copy-code=no|yes           on x86-64, copy the instructions that need no translating [yes]\n"
	 "    --cache-sim=no|yes           simulate I1, D1 and LL [no]\n"
	 "    --instr-atstart=no|yes       simulate from the start [yes]\n"
	 "    --collect-atstart=no|yes     collect from the start [yes]\n");
}

static void print_debug_usage(void)
{
	VG_(printf)("    --report-to=<file>           count as a child of the worker that reads this file\n");
}

void options_init(void)
{
	VG_(needs_command_line_options)(read_option, print_usage, print_debug_usage);
}
