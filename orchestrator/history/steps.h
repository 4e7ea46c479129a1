/* Where a row of numbers changes its level at once. docs/history.md states the rules. */
#ifndef HISTORY_STEPS_H
#define HISTORY_STEPS_H

#include <stddef.h>

/* A lasting change of one value between two neighbouring points that may be compared with each other. */
struct step {
	size_t point; /* the first with the new level */
	double before;
	double after;
};

struct steps {
	struct step *items; /* in order; the caller frees them */
	size_t count;
};

/* A level of times is the median of this many. */
enum {
	LEVEL_POINTS = 5
};

/* Changes of 1 % or more that stand out from the usual change between neighbours. The values are finite. */
struct steps steps_of_counts(const double *values, size_t count);

/* Changes of 3 % or more between levels that stand out from the noise. */
struct steps steps_of_times(const double *values, size_t count);

/* The same for what a busy machine can only lower. */
struct steps steps_of_rates(const double *values, size_t count);

/* The ratio of two levels of these times that noise does not explain. */
double steps_noise_ratio(const double *values, size_t count);

#endif
