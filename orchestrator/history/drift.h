/* Whether a row of numbers has ended up too far above its best, and through which changes. */
#ifndef HISTORY_DRIFT_H
#define HISTORY_DRIFT_H

#include <stdbool.h>

#include "history/steps.h"

/* A policy is asked for two levels. Between them its answer is taken to be a straight line. */
struct allowance {
	double at_best;
	double today;
};

/* A change that later ones have not taken back. */
struct rise {
	struct step step;
	double lasting; /* what is left of it */
};

struct rises {
	struct rise *items; /* in order */
	size_t count;
};

/* All zero is no drift. */
struct drift {
	bool exists;
	size_t base; /* the point with the best level */
	double best;
	double today;
	double allowed;
	struct rises steps; /* each is more than the tolerance */
	struct {
		double amount; /* 0 unless the smaller changes together are more than the tolerance */
		size_t from; /* the last point before it */
		size_t to;
		struct rises parts; /* without the wobble; of times, only those that stand out from the noise */
	} creep;
};

enum {
	FEWEST_COUNTS = 2,
	FEWEST_TIMES = 2 * LEVEL_POINTS
};

/* The last point with the least value. */
size_t drift_find_best(const double *values, size_t count);

/* Each needs its fewest values, which are finite. Release the result. */
struct drift drift_of_counts(const double *values, size_t count, struct allowance allowance);
struct drift drift_of_times(const double *values, size_t count, double threshold);

void drift_release(struct drift *drift);

#endif
