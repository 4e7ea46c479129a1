/* Which cases --compare-within compares. */
#ifndef COMPARE_GROUPS_H
#define COMPARE_GROUPS_H

#include "model/suite.h"

/* Places among the cases. */
struct case_pair {
	size_t first;
	size_t other;
};

struct case_pairs {
	struct case_pair *items;
	size_t count;
};

/*
 * Pairs each case of a group with that of the group's first benchmark which has the same data set, or with the first
 * case if the group has one benchmark. If no case has a group, all are one. `unpaired` gets the IDs of the cases for
 * which the first benchmark has no match. Skipped benchmarks play no part. The caller frees the items.
 */
struct case_pairs groups_pair(const struct cases *cases, struct strings *unpaired);

#endif
