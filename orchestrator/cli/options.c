#include "cli/options.h"

#define FIELD(name) offsetof(struct arguments, name)

enum {
	RUN = 1 << COMMAND_RUN,
	LIST = 1 << COMMAND_LIST,
	NONE = 1 << COMMAND_COUNT,
	ANY = 2 * NONE - 1,
	SELECTING = RUN | LIST,
};

const struct command_entry command_table[COMMAND_COUNT] = {
	[COMMAND_RUN] = {"run", "[<path>...]", "Count the cases and compare them with the expected numbers"},
	[COMMAND_LIST] = {"list", "[<path>...]", "List the IDs of the cases"},
};

const struct option_entry option_table[] = {
	{"config", FIELD(config), OPTION_VALUE, SELECTING, "<file>", "The configuration; tally.php by default"},
	{"filter", FIELD(filters), OPTION_LIST, SELECTING, "<text>",
		"Only cases whose ID contains this, or matches it like /@size-10$/"},
	{"jobs", FIELD(jobs), OPTION_VALUE, RUN, "<n>", "How many cases run at once; one for each CPU by default"},
	{"engine", FIELD(engine), OPTION_VALUE, RUN, "tally|callgrind",
		"Count with Tally's engine, or an installed Valgrind"},
	{"output", FIELD(output), OPTION_VALUE, RUN, "<directory>", "Keep the results there"},
	{"format", FIELD(format), OPTION_VALUE, RUN, "text|json", "What to write to stdout"},
	{"table", FIELD(table), OPTION_FLAG, RUN, NULL, "Also show every case with its numbers"},
	{"show-output", FIELD(show_output), OPTION_FLAG, RUN, NULL, "Show what the cases printed, also if they pass"},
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
