/* What changed between two profiles of a case, and which functions explain it. */
#ifndef COMPARE_PROFILE_DIFF_H
#define COMPARE_PROFILE_DIFF_H

#include "model/call_profile.h"
#include "model/metrics.h"

/* One function of either profile, or of both. The numbers are the newer ones less the older. */
struct function_change {
	const struct profiled_function *older; /* NULL if only the newer profile has it */
	const struct profiled_function *newer; /* NULL if only the older one has it */
	const struct profiled_function *function; /* the newer, or else the older */
	int64_t calls;
	struct cost self;
	struct cost inclusive;
	double weight; /* how much of the change it explains, negative for a saving; only for ranking: see blame.h */
};

/* It borrows from the profiles. */
struct profile_diff {
	struct cost total;
	struct {
		struct function_change *items; /* every function once; the weight furthest from 0 comes first */
		size_t count;
	} changes;
	size_t *of_older; /* for each function of the older profile, its index among the changes */
	size_t *of_newer;
};

/* Ranks by the metric, which is instructions or cycles. */
struct profile_diff profile_diff_make(
	const struct call_profile *older, const struct call_profile *newer, enum metric metric);

void profile_diff_release(struct profile_diff *diff);

static inline int64_t cost_of(struct cost cost, enum metric metric)
{
	return metric == METRIC_CYCLES ? cost.cycles : cost.instructions;
}

#endif
