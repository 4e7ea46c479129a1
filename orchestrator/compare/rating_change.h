/* A stage of "tally machine" beside the same stage of another report. */
#ifndef COMPARE_RATING_CHANGE_H
#define COMPARE_RATING_CHANGE_H

#include "model/rating.h"

enum figure_verdict {
	VERDICT_BETTER,
	VERDICT_WORSE,
	VERDICT_ALIKE,
	VERDICT_NONE, /* one side lacks the figure or has 0, or the stages are not comparable */
	FIGURE_VERDICT_COUNT
};

extern const char *const figure_verdict_names[FIGURE_VERDICT_COUNT];

/* It borrows the figures, of which one may be NULL. */
struct figure_change {
	const struct figure *before, *now;
	const struct figure *either; /* for the name and the unit */
	enum figure_verdict verdict;
	double ratio; /* now / before, finite and above 0; 0 for VERDICT_NONE */
};

struct figure_changes {
	struct figure_change *items;
	size_t count;
};

/* Both are measured, and in the same way. */
bool rating_stages_are_comparable(const struct rating_stage *now, const struct rating_stage *before);

/* Each figure of either stage. The caller frees the items. */
struct figure_changes rating_stages_compare(const struct rating_stage *now, const struct rating_stage *before);

#endif
