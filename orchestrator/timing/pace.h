/* A case's pace, from the defaults, its benchmark and the command line, in that order. */
#ifndef TIMING_PACE_H
#define TIMING_PACE_H

#include "base/error.h"
#include "cli/options.h"
#include "model/timing.h"

enum {
	MOST_CALLS = 1000000000,
	MOST_SAMPLES = 100000,
	MOST_FREE_SAMPLES = 2000 /* unless more are asked for */
};

#define QUICK_SCALE 0.5

/* Each is PACE_FREE unless the command line gives it. The times are nanoseconds. */
struct pace_options {
	double scale; /* of the time targets */
	int64_t warmup_calls;
	int64_t calls;
	int64_t samples;
	int64_t least_samples;
	double longest_time;
	double pause;
};

bool pace_options_read(struct pace_options *options, const struct arguments *arguments, struct error *error);

/*
 * A benchmark's own `pace` may have calls, samples, warmup (calls), pause (microseconds), timeLimit (seconds),
 * retryThreshold (percent), processPerSample and cold. Its plan may ask for a least `warmup`. Both may be NULL.
 */
struct pace pace_of(const json_t *own, const json_t *plan, const struct pace_options *options);

#endif
