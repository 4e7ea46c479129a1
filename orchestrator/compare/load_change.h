/* A route beside the one of its name in an earlier load test. */
#ifndef COMPARE_LOAD_CHANGE_H
#define COMPARE_LOAD_CHANGE_H

#include "model/load.h"

enum load_figure {
	FIGURE_RATE,
	FIGURE_SERVICE,
	FIGURE_P50, /* of the steady phase */
	FIGURE_P99,
	FIGURE_COUNT
};

/* Only the first two claim anything. The others say why nothing is claimed. */
enum load_reading {
	READING_BETTER,
	READING_WORSE,
	READING_SMALL,
	READING_OTHER_RATE, /* the steady phases were not asked for about the same rate */
	READING_TOO_BRIEF,
	READING_SENT_LATE,
	READING_FELL_SHORT,
	READING_FAILED,
	READING_LOWER_BOUND,
	READING_UNKNOWN,
	READING_COUNT
};

struct load_change {
	double now, before; /* requests a second, or seconds; NAN if unknown */
	double ratio; /* finite, or NAN if there is none; never one of a lower bound */
	enum load_reading reading;
};

/* NAN if unknown. */
double load_route_figure(const struct load_route *route, enum load_figure figure);

/* NULL if the run has none of that name. */
const struct load_route *load_run_find(const struct load_run *run, const char *name);

/* Adds the names of the run's routes that the other lacks. */
void load_add_unmatched(const struct load_run *run, const struct load_run *other, struct strings *names);

struct load_change load_change_of(
	const struct load_route *now, const struct load_route *before, enum load_figure figure);

#endif
