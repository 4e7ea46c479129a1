/* Gives pairs of timings their ratios and statuses. */
#ifndef COMPARE_TIMING_VERDICT_H
#define COMPARE_TIMING_VERDICT_H

#include "compare/evidence.h"

/* Set the comparisons, all but their items; the rest starts as zero. */
struct timing_judge {
	struct timing_comparisons *comparisons;
	struct {
		struct evidence *items; /* one for each comparison */
		size_t count;
	} evidence;
	size_t undecided; /* once concluded: those that had too few samples for a verdict */
};

/* Either timing may be NULL. */
void timing_judge_add(
	struct timing_judge *judge, const struct timing *before, const struct timing *after, struct evidence evidence);

/* Judges all that were added, and frees what the judge held. */
void timing_judge_conclude(struct timing_judge *judge);

#endif
