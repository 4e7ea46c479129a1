#include "cli/options.h"

#define FIELD(name) offsetof(struct arguments, name)

enum {
	RUN = 1 << COMMAND_RUN,
	TIME = 1 << COMMAND_TIME,
	WATCH = 1 << COMMAND_WATCH,
	LIST = 1 << COMMAND_LIST,
	COMPARE = 1 << COMMAND_COMPARE,
	ACCEPT = 1 << COMMAND_ACCEPT,
	PROFILE = 1 << COMMAND_PROFILE,
	DIFF = 1 << COMMAND_DIFF,
	BISECT = 1 << COMMAND_BISECT,
	INIT = 1 << COMMAND_INIT,
	DOCTOR = 1 << COMMAND_DOCTOR,
	NONE = 1 << COMMAND_COUNT,
	ANY = 2 * NONE - 1,
	JUDGING = RUN | COMPARE,
	SELECTING = JUDGING | LIST | ACCEPT,
};

const struct command_entry command_table[COMMAND_COUNT] = {
	[COMMAND_RUN] = {"run", "[<path>...]", "Count the cases and compare them with the expected numbers"},
	[COMMAND_TIME] = {"time", "[<path>...]", "Time the cases on the clock"},
	[COMMAND_WATCH] = {"watch", "[<path>...]", "Count the cases again whenever their files are saved"},
	[COMMAND_LIST] = {"list", "[<path>...]", "List the IDs of the cases"},
	[COMMAND_COMPARE] = {"compare", "<results> [<path>...]", "Compare kept results with the expected numbers"},
	[COMMAND_ACCEPT] = {"accept", "<results> [<path>...]", "Make kept results the expected numbers"},
	[COMMAND_PROFILE] = {"profile", "<filter> [<path>...]", "Show which functions the work of a case goes to"},
	[COMMAND_DIFF] = {"diff", "<old> <new>", "Show which functions explain the change between two profiles"},
	[COMMAND_BISECT] = {"bisect", "<good>..<bad> [<path>...]", "Find the first commit at which a case got slower"},
	[COMMAND_INIT] = {"init", "", "Write a configuration and a first benchmark"},
	[COMMAND_DOCTOR] = {"doctor", "[<path>...]", "Say what a run will use, and what is wrong"},
	[COMMAND_COMPLETION] = {"completion", "bash|zsh|fish", "Print the completion script for a shell"},
};

const struct option_entry option_table[] = {
	{"config", FIELD(config), OPTION_VALUE, SELECTING | TIME | DOCTOR | PROFILE | WATCH | BISECT, "<file>",
		"The configuration; tally.php by default"},
	{"filter", FIELD(filters), OPTION_LIST, SELECTING | TIME | PROFILE | WATCH | BISECT, "<text>",
		"Only cases whose ID contains this, or matches it like /@size-10$/"},
	{"group", FIELD(groups), OPTION_LIST, SELECTING | TIME | PROFILE | WATCH | BISECT, "<name>",
		"Only the benchmarks of this group"},
	{"params", FIELD(params), OPTION_LIST, RUN | LIST | TIME | PROFILE | WATCH | BISECT, "<name=values>",
		"Other values for a name of #[Params], like n=10,20"},
	{"eval", FIELD(one_liners), OPTION_LIST, RUN | TIME, "<code>",
		"Measure this code instead of the suite; also -e"},
	{"setup", FIELD(setups), OPTION_LIST, RUN | TIME, "<code>",
		"Run this first, unmeasured; -e sees its variables"},
	{"shard", FIELD(shard), OPTION_VALUE, SELECTING, "<shard>",
		"Only one shard, like 2/4; auto asks the CI service"},
	{"on", FIELD(on), OPTION_VALUE, SELECTING | DOCTOR | WATCH, "<name>",
		"Use the expected numbers of this environment"},
	{"metrics", FIELD(metrics), OPTION_LIST, JUDGING | ACCEPT | WATCH | BISECT, "<list>",
		"Only these, like instructions,memory"},
	{"against", FIELD(against), OPTION_VALUE, RUN, "<ref>", "Count this commit too, and compare with its numbers"},
	{"strict", FIELD(strict), OPTION_FLAG, JUDGING, NULL, "Fail new and faster cases too"},
	{"jobs", FIELD(jobs), OPTION_VALUE, RUN | PROFILE | WATCH | BISECT, "<n>",
		"How many cases run at once; one for each CPU by default"},
	{"engine", FIELD(engine), OPTION_VALUE, RUN | DOCTOR | WATCH, "tally|callgrind",
		"Count with Tally's engine, or an installed Valgrind"},
	{"output", FIELD(output), OPTION_VALUE, RUN, "<directory>", "Keep the results there, for compare and accept"},
	{"profile", FIELD(profile), OPTION_FLAG, RUN, NULL, "Keep every case's profile with the results of --output"},
	{"baseline", FIELD(baseline), OPTION_VALUE, JUDGING, "<results>",
		"Explain slower cases by what grew since these results"},
	{"verify", FIELD(verify), OPTION_FLAG, RUN, NULL, "Count each case twice, and fail those that differ"},
	{"quick", FIELD(is_quick), OPTION_FLAG, TIME, NULL, "Take half as long"},
	{"long", FIELD(is_long), OPTION_FLAG, TIME, NULL, "Take four times as long"},
	{"min-samples", FIELD(min_samples), OPTION_VALUE, TIME, "<n>", "At least this many samples; 20 by default"},
	{"max-time", FIELD(max_time), OPTION_VALUE, TIME, "<time>",
		"Sample a case no longer than this, like 5s or 200ms"},
	{"warmup", FIELD(warmup), OPTION_VALUE, TIME, "<calls>", "Exactly this many calls before the samples"},
	{"calls", FIELD(calls), OPTION_VALUE, TIME, "<n>", "Exactly this many calls in a sample"},
	{"samples", FIELD(samples), OPTION_VALUE, TIME, "<n>", "Exactly this many samples"},
	{"pause", FIELD(pause), OPTION_VALUE, TIME, "<time>", "Rest between samples, like 100ms"},
	{"verify", FIELD(verify), OPTION_FLAG, TIME, NULL, "Call each case once, to see that it works"},
	{"accept", FIELD(accept), OPTION_FLAG, RUN, NULL, "Make the results the expected numbers"},
	{"rebaseline", FIELD(rebaseline), OPTION_FLAG, RUN | ACCEPT, NULL,
		"Accept every case, from an environment other than tally.lock's"},
	{"dry-run", FIELD(dry_run), OPTION_FLAG, ACCEPT, NULL, "Print the patch and change nothing"},
	{"format", FIELD(format), OPTION_VALUE, JUDGING, "text|json|markdown|junit|gitlab|bencher|github-benchmark|csv",
		"What to write to stdout"},
	{"report", FIELD(reports), OPTION_LIST, JUDGING, "<format:file>", "Also write a report, like junit:out.xml"},
	{"table", FIELD(table), OPTION_FLAG, JUDGING, NULL, "Also show every case with its numbers"},
	{"table", FIELD(table), OPTION_FLAG, LIST, NULL, "Also show the groups, and why a case is skipped"},
	{"show-output", FIELD(show_output), OPTION_FLAG, RUN | TIME, NULL,
		"Show what the cases printed, also if they pass"},
	{"native", FIELD(native), OPTION_FLAG, PROFILE, NULL, "Show C functions instead of PHP's"},
	{"filter", FIELD(filters), OPTION_LIST, DIFF, "<text>", "Of results, only cases whose ID contains this"},
	{"on", FIELD(on), OPTION_VALUE, DIFF, "<name>", "Of results, only those of this environment"},
	{"metric", FIELD(metric), OPTION_VALUE, PROFILE | DIFF, "instructions|cycles", "What the table counts"},
	{"sort", FIELD(sort), OPTION_VALUE, PROFILE, "self|inclusive|calls", "The order of the table"},
	{"top", FIELD(top), OPTION_VALUE, PROFILE | DIFF, "<n>", "How many functions to show, or all; 20 by default"},
	{"output", FIELD(output), OPTION_VALUE, PROFILE | DIFF, "<directory>",
		"Where the files go; tmp/tally-profiles by default"},
	{"export", FIELD(exports), OPTION_LIST, PROFILE, "speedscope|folded|callgrind",
		"Also write the profile in this format"},
	{"format", FIELD(format), OPTION_VALUE, PROFILE, "text|json|speedscope|folded|callgrind",
		"What to write to stdout"},
	{"format", FIELD(format), OPTION_VALUE, DIFF, "text|json", "What to write to stdout"},
	{"format", FIELD(format), OPTION_VALUE, WATCH, "text|json",
		"What to write to stdout; JSON has a line for each save"},
	{"ci", FIELD(ci), OPTION_VALUE, INIT, "github|gitlab", "Also write a workflow for this CI service"},
	{"help", FIELD(help), OPTION_FLAG, ANY, NULL, "Show this help"},
	{"version", FIELD(version), OPTION_FLAG, ANY, NULL, "Show Tally's version"},
	{0},
};

bool option_applies(const struct option_entry *option, enum command command)
{
	return option->commands & 1U << command;
}

void option_choices(const struct option_entry *option, struct strings *choices)
{
	if (option->value && option->value[0] != '<')
		strings_split(choices, option->value, '|');
}
