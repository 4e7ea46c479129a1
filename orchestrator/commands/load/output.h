/* What becomes of a load test's result: its verdict, stdout, the page, --save and the history. */
#ifndef COMMANDS_LOAD_OUTPUT_H
#define COMMANDS_LOAD_OUTPUT_H

#include "commands/commands.h"
#include "commands/recording.h"
#include "report/load_report.h"

/* All zero is a closed one. */
struct load_output {
	const struct project *project;
	struct load_limits limits;
	struct load_run before; /* from --compare */
	char *before_name;
	char *page;
	struct recording recording;
};

/* Refuses all that it can before any load is made. The installation must be read. Close the output in any case. */
bool load_output_open(
	struct load_output *output, const struct project *project, const struct load_plan *plan, struct error *error);

enum exit_code load_output_publish(struct load_output *output, struct load_run *run, struct error *error);

/* To stdout, as text unless the format is "json". `page` is NULL if there is none. */
bool load_output_print(const struct load_report *report, const char *format, const char *page, struct error *error);

void load_output_close(struct load_output *output);

#endif
