/* Times a suite in several processes for each case, and makes the comparison that the command line asks for. */
#ifndef COMMANDS_TIME_COMPARING_H
#define COMMANDS_TIME_COMPARING_H

#include "commands/time/against.h"
#include "commands/time/output.h"
#include "timing/comparison_options.h"

/* Set the suite and the output; the rest starts as zero. It must not move. */
struct time_comparing {
	struct timed_suite *suite;
	struct timing_output *output;

	struct comparison_options options;
	struct timed_run saved;
	struct rounds rounds;
	struct time_against against;
	struct timing_comparisons comparisons;
	const char *unchecked; /* why --fail-slower could not do its work, or NULL */
};

/* Reads the options and the saved run, before the suite is opened. Release it in any case. */
bool time_comparing_open(struct time_comparing *comparing, struct error *error);

/* For options that have passes. It comes between timing_output_begin() and timing_output_finish(). */
bool time_comparing_run(struct time_comparing *comparing, struct error *error);

/* NULL unless the options ask for a comparison. */
const struct timing_comparisons *time_comparing_result(const struct time_comparing *comparing);

/* Fails if --fail-slower could not. It comes after the reports, which are of use all the same. */
bool time_comparing_has_checked(const struct time_comparing *comparing, struct error *error);

void time_comparing_release(struct time_comparing *comparing);

#endif
