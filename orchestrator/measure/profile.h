/* Reads the totals of the parts of a profile in Callgrind's format. */
#ifndef MEASURE_PROFILE_H
#define MEASURE_PROFILE_H

#include "model/metrics.h"

/* What the engine saw a case do. The likelier causes of a difference between two counts come first. */
enum sighting {
	SAW_RANDOM,
	SAW_THREAD,
	SAW_SOCKET,
	SAW_CHILD,
	SAW_CLOCK,
	SAW_UNFINISHED_CHILD,
	SIGHTING_COUNT
};

/* What a miss adds to the estimate of cycles. */
enum {
	FIRST_LEVEL_MISS_CYCLES = 10,
	LAST_LEVEL_MISS_CYCLES = 100
};

struct profile_part {
	struct metrics metrics; /* instructions, and cycles if the caches were simulated */
	int64_t system_calls;
	unsigned sightings; /* a bit for each; Callgrind reports none */
};

/* The one part that a client request dumped under this label. Fails if it is missing, there twice or cut short. */
bool profile_find_part(const char *text, const char *label, struct profile_part *part, struct error *error);

#endif
