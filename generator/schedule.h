/* When the requests of a phase are due. Its threads share one. Moments are nanoseconds on uv_hrtime()'s clock. */
#ifndef GENERATOR_SCHEDULE_H
#define GENERATOR_SCHEDULE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define SCHEDULE_NEVER UINT64_MAX

struct schedule {
	double rate; /* 0: a request is due whenever a connection is free */
	uint64_t start;
	uint64_t end; /* nothing becomes due from here on */
	uint64_t stop; /* at a rate, what has no answer by now is unfinished */
	uint64_t total; /* at a rate, how many become due */
	_Atomic uint64_t taken;
};

void schedule_begin(struct schedule *schedule, uint64_t now, double seconds, double rate, double timeout);

/* At a rate, the moment of the request with this number, from 0. */
uint64_t schedule_due(const struct schedule *schedule, uint64_t number);

/* When the next request is due, which may have passed, or SCHEDULE_NEVER. */
uint64_t schedule_next(const struct schedule *schedule, uint64_t now);

/* Takes the next request if it is due. */
bool schedule_take(struct schedule *schedule, uint64_t now, uint64_t *due);

#endif
