/*
 * Yuen's t-tests, on means without the lowest and the highest fifth of the values. Below five values nothing is left
 * out, and they are Student's and Welch's.
 */
#ifndef STATISTICS_ESTIMATE_H
#define STATISTICS_ESTIMATE_H

#include <stddef.h>

struct interval {
	double low;
	double high;
};

struct estimate {
	double value;
	double error; /* the standard error, above 0 */
	double freedom;
	struct interval bias; /* what may be in the value without showing in its spread; it includes 0 */
};

/* Each list has two values or more. */
struct estimate estimate_mean(const double *values, size_t count);
struct estimate estimate_difference(const double *before, size_t before_count, const double *after, size_t after_count);

/* Two-sided, against a true value of 0. */
double estimate_p(const struct estimate *estimate);

/* It leaves out 0 exactly if the p is below `alpha`. */
struct interval estimate_interval(const struct estimate *estimate, double alpha);

#endif
