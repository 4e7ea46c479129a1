/* Holm's correction: the chance of any false finding among several tests stays below alpha. */
#ifndef STATISTICS_HOLM_H
#define STATISTICS_HOLM_H

#include <stddef.h>

struct holm_test {
	double raw_p;
	double p;
	double level; /* `raw_p` is below it exactly if `p` is below alpha */
};

/* Set each `raw_p`. */
void holm_correct(struct holm_test *tests, size_t count, double alpha);

#endif
