/* How hard the calling thread works. */
#ifndef GENERATOR_EFFORT_H
#define GENERATOR_EFFORT_H

#include "reactor.h"

/* Nanoseconds since some moment. Only differences mean something. */
struct effort {
	double working; /* outside the event loop's waits */
	double running; /* on a CPU */
	double queued; /* ready for one */
};

struct effort effort_so_far(struct reactor *reactor);

/* The nanoseconds between the two in which it did not wait for the server. */
double effort_busy_time(const struct effort *before, const struct effort *after);

#endif
