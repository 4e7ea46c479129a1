/* Which numbers of connections a sweep tries, and what its levels come to. */
#ifndef LOAD_LEVELS_H
#define LOAD_LEVELS_H

#include "model/load.h"

enum {
	LADDER_STEPS = 6
};

/* All that is known about a server before its sweep. */
struct sweep_basis {
	unsigned workers; /* 0 if unknown */
	unsigned cores; /* likewise */
	double service_time;
	double travel_time;
	unsigned most_connections;
	double timeout;
};

/* Fills in the rising levels, from 1, for a server whose workers are known. Returns how many there are. */
size_t levels_ladder(const struct sweep_basis *basis, unsigned ladder[LADDER_STEPS]);

/* The level to try after those that the route has, at least one, or 0 if the sweep is over. */
unsigned levels_next(const struct load_route *route, const struct sweep_basis *basis);

/* Sets the route's peak and concurrency from its levels. */
void levels_judge(struct load_route *route);

#endif
