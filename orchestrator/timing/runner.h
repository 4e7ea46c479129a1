/*
 * One process that has a case set up, and runs it on request. Each of these returns whether it went well. If not, the
 * timing has a failure and the process is gone, or the error says why the command must end.
 */
#ifndef TIMING_RUNNER_H
#define TIMING_RUNNER_H

#include "timing/reading.h"
#include "timing/timer.h"

/* All zero is an idle one. */
struct runner {
	struct timer *timer;
	struct timing *timing;
	struct worker *worker; /* NULL while it is idle */
	char *scratch;
};

bool runner_start(struct runner *runner, struct timer *timer, struct timing *timing, struct error *error);

/* Makes the warm-up calls, and right after them the timed ones. */
bool runner_run(
	struct runner *runner, int64_t warmup_calls, int64_t calls, struct reading *reading, struct error *error);

/* Lets the case clean up. After an error it is killed instead. Call it in any case. */
bool runner_end(struct runner *runner, struct error *error);

#endif
