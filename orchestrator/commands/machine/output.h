/* Shows a report of "tally machine" in the format that was asked for. */
#ifndef COMMANDS_MACHINE_OUTPUT_H
#define COMMANDS_MACHINE_OUTPUT_H

#include "cli/options.h"
#include "report/rating_report.h"
#include "report/terminal.h"

struct machine_output {
	struct rating_report report;
	bool is_json;
	struct terminal terminal; /* for the text: stderr, if stdout is to hold JSON */
	struct error failure; /* the first write that failed. The measurement goes on, since it is saved too. */
};

struct machine_output machine_output_open(const struct arguments *arguments);

/* `note` is a line to add, or NULL. */
void machine_output_start(struct machine_output *output, const char *note);

/* `detail` is what the report must not hold about a stage that is not measured, or NULL. It goes to stderr. */
void machine_output_stage(struct machine_output *output, enum rating_part part, const char *detail);

void machine_output_end(struct machine_output *output, const char *note);

/* Prints the JSON, if that is the format. Fails if any write has. */
bool machine_output_finish(struct machine_output *output, struct error *error);

void machine_output_release(struct machine_output *output);

#endif
