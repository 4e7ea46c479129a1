/* What the clock said of one batch of calls, and the sample that it makes. */
#ifndef TIMING_READING_H
#define TIMING_READING_H

#include "model/timing.h"

enum {
	MOST_STEPS = 64
};

/* The times are nanoseconds of all calls together, and include the loop. */
struct reading {
	int64_t calls;
	double real;
	double steps[MOST_STEPS]; /* they add up to `real` */
	size_t step_count;
	double duration; /* with what was paused or set up between calls */
	double user;
	double system;
	int64_t memory;
	int64_t collections;
	double collection_time;
	double loop_cost; /* of one call */
};

/* From a "sampled" message. Fails if the message is not sound. */
bool reading_parse(struct reading *reading, const json_t *message, int64_t calls);

/* Adds it as a sample of the timing's latest process. */
void reading_add_to(const struct reading *reading, struct timing *timing);

#endif
