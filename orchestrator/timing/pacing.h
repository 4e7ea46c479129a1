/* How many calls make a sample, when a warm-up is over, and when there are enough samples. */
#ifndef TIMING_PACING_H
#define TIMING_PACING_H

#include "timing/reading.h"

/* Whatever runs the calls. It returns false if it cannot go on. */
struct batch_source {
	bool (*run)(void *context, int64_t calls, struct reading *reading);
	void *context;
	uint64_t (*clock)(void);
};

/* Warms up, and finds the timing's `calls` if they are 0. Returns false if the source did. */
bool pacing_warm_up(struct timing *timing, struct batch_source source);

/* `spent` is the time that sampling has taken so far, without pauses. */
bool pacing_wants_sample(const struct timing *timing, double spent);

#endif
