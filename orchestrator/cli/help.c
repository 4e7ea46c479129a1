#include "cli/help.h"

enum {
	SPELLING_WIDTH = 26
};

static void write_options(struct buffer *out, enum command command)
{
	buffer_add(out, "\nOptions:\n");
	for (const struct option_entry *option = option_table; option->name; option++) {
		if (!option_applies(option, command))
			continue;
		char *spelling =
			xformat("--%s%s%s", option->name, option->value ? "=" : "", option->value ? option->value : "");
		if (strlen(spelling) > SPELLING_WIDTH)
			buffer_printf(out, "  %s\n", spelling);
		buffer_printf(out, "  %-*s %s\n", SPELLING_WIDTH, strlen(spelling) > SPELLING_WIDTH ? "" : spelling,
			option->help);
		free(spelling);
	}
}

static void write_overview(struct buffer *out)
{
	buffer_add(out,
		"Tally counts the instructions, cycles and memory of PHP benchmarks.\n\n"
		"Usage: tally <command> [options] [arguments]\n\nCommands:\n");
	for (enum command command = 0; command < COMMAND_COUNT; command++)
		buffer_printf(out, "  %-15s %s\n", command_table[command].name, command_table[command].summary);
	write_options(out, COMMAND_COUNT);
	buffer_add(out,
		"\n\"tally <command> --help\" shows a command's options.\n"
		"Exit codes: 0 passed, 1 failed, 2 invalid usage, invalid benchmark or not set up.\n");
}

void help_write(struct buffer *out, enum command command)
{
	if (command == COMMAND_COUNT) {
		write_overview(out);
		return;
	}
	const struct command_entry *entry = &command_table[command];
	buffer_printf(out, "%s.\n\nUsage: tally %s [options]%s%s\n", entry->summary, entry->name,
		*entry->operands ? " " : "", entry->operands);
	if (strstr(entry->operands, "<path>"))
		buffer_add(out,
			"\nA path is a *Bench.php file, or a directory to search for them. Without one, Tally takes\n"
			"those of the configuration, else benchmarks/, else the working directory.\n");
	write_options(out, command);
}
