/* How time grows with a numeric parameter while the others stay fixed. */
#ifndef STATISTICS_SCALING_H
#define STATISTICS_SCALING_H

#include "model/timing.h"

/* time = factor · size ^ exponent, by least squares on the logarithms of both. */
struct power_law {
	double exponent;
	double determination; /* R², which is 1 if the times are all the same */
};

struct scaling_point {
	double size;
	double time;
};

/* The cases of one benchmark that differ in one parameter only. Its texts may hold any bytes. */
struct scaling {
	char *benchmark;
	char *parameter;
	char *fixed; /* the other parameters, like "order=sorted"; or empty */
	struct {
		struct scaling_point *items; /* by size */
		size_t count;
	} points;
	struct power_law law;
};

struct scalings {
	struct scaling *items;
	size_t count;
};

/* All numbers are above 0. Fails unless there are two different sizes. */
bool power_law_fit(const struct scaling_point *points, size_t count, struct power_law *law);

/* Leaves out sizes that are not above 0, and medians below the clock's resolution. */
struct scalings scalings_find(const struct timings *timings);
void scalings_release(struct scalings *scalings);

#endif
