/* A project's cases, ready to be timed: what all the ways of "tally time" start from. */
#ifndef COMMANDS_TIME_SUITE_H
#define COMMANDS_TIME_SUITE_H

#include "commands/project.h"
#include "timing/pace.h"
#include "timing/timer.h"

/* Set the project; the rest starts as zero. It must not move. */
struct timed_suite {
	struct project *project;
	struct pace_options pace_options;
	struct timer timer;
	struct timed_run run; /* with a timing for each selected case */
};

/* Reads the options, finds the cases and starts the timer. Release the suite in any case. */
bool timed_suite_open(struct timed_suite *suite, struct error *error);

/* Replaces the run's timings with new ones for these cases. */
void timed_suite_choose(struct timed_suite *suite, const struct cases *cases);

void timed_suite_release(struct timed_suite *suite);

#endif
