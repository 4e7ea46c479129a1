/*
 * What the samples of two timings say of the logarithm of their ratio. The samples of one process share its luck, so
 * each process gives the test one value.
 */
#ifndef COMPARE_EVIDENCE_H
#define COMPARE_EVIDENCE_H

#include "model/timing.h"
#include "statistics/estimate.h"

/* All zero is none. */
struct evidence {
	size_t values; /* that were tested, on the side with fewer; below 2 there is no estimate */
	struct estimate estimate;
	double drift; /* how much longer the machine took for the same work, as a logarithm */
};

/* For each set of processes that took turns, the number of rounds up to its end. */
struct round_ends {
	size_t *items;
	size_t count;
};

/* Both have a sample for each round. With one set of processes, each round is a value. */
struct evidence evidence_of_rounds(
	const struct timing *before, const struct timing *after, const struct round_ends *ends);

/* They were taken at different times, so the estimate has a bias. */
struct evidence evidence_of_runs(const struct timing *before, const struct timing *after);

/* Whether more values are needed for a test at this level to find a change that matters. */
bool evidence_is_vague(const struct evidence *evidence, double level);

#endif
