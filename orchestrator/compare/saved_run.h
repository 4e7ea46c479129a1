/* Sets the timings of a run beside those that were saved. */
#ifndef COMPARE_SAVED_RUN_H
#define COMPARE_SAVED_RUN_H

#include "compare/timing_verdict.h"

/* Adds a pair for each of the run's cases, and if it is the whole suite's, for each that only the saved run has. */
void saved_run_compare(
	const struct timed_run *saved, const struct timed_run *run, bool is_whole_suite, struct timing_judge *judge);

#endif
