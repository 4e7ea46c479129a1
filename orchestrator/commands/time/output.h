/* All that "tally time" shows and saves, as its options ask. */
#ifndef COMMANDS_TIME_OUTPUT_H
#define COMMANDS_TIME_OUTPUT_H

#include "commands/project.h"
#include "report/progress.h"
#include "report/timing_rows.h"

/* Before finishing, a command may add to the report's `problems` and `notices`. */
struct timing_output {
	const struct project *project;
	struct timing_report report;
	struct timing_rows rows;
	struct progress progress; /* for its status line */
	json_t *shown; /* the IDs that have their row */
	uint64_t opened_at; /* by uv_hrtime() */
	bool has_passed;
};

/* Reads the options and checks the files of --save and --report. Release the output in any case. */
bool timing_output_open(struct timing_output *output, const struct project *project, struct error *error);

/* Prints the header. The run has its environment, its machine and all its timings, which need no samples yet. */
bool timing_output_begin(struct timing_output *output, const struct timed_run *run, struct error *error);

/* At a terminal, says what is going on until the next row or status, like "Round 3 of 20". */
bool timing_output_status(struct timing_output *output, const char *status, struct error *error);

/* Prints the row of a timing that is done. Those that never get one here get it on finishing. */
bool timing_output_row(struct timing_output *output, const struct timing *timing, struct error *error);

/* Saves the run, and prints and writes the reports. `comparisons` may be NULL. */
bool timing_output_finish(
	struct timing_output *output, const struct timing_comparisons *comparisons, struct error *error);

/* The verdict that the reports gave, once finished. */
bool timing_output_passes(const struct timing_output *output);

void timing_output_release(struct timing_output *output);

#endif
