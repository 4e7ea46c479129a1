/*
 * Takes the samples of one case. What goes wrong with the case becomes the failure of its timing, after which these
 * do nothing. They fail only if the command must end.
 */
#ifndef TIMING_SAMPLER_H
#define TIMING_SAMPLER_H

#include "model/timing.h"
#include "timing/runner.h"

/* Set the timer and the timing; the rest starts as zero. */
struct sampler {
	struct timer *timer;
	struct timing *timing;
	struct runner runner;
};

/*
 * Starts a process, sets the case up and warms it up. It finds the timing's `calls` if they are still 0. After
 * sampler_finish() it may be called again, for samples from another process.
 */
bool sampler_prepare(struct sampler *sampler, struct error *error);

/* Adds one sample to the timing. Other samplers wait meanwhile, and use no processor time. */
bool sampler_take(struct sampler *sampler, struct error *error);

/* Runs the case's #[After] methods and ends its process. Call it in any case. */
bool sampler_finish(struct sampler *sampler, struct error *error);

/* All three, with as many samples as the timing's pace asks for. */
bool sampler_time(struct timer *timer, struct timing *timing, struct error *error);

/* The same for one of a run, if it is still to be timed. A class's last case answers for its AfterClassMethods. */
bool sampler_time_in_turn(struct timer *timer, const struct timings *timings, size_t index, struct error *error);

#endif
