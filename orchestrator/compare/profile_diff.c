#include "compare/profile_diff.h"

#include <math.h>

#include "compare/blame.h"
#include "compare/function_match.h"

static struct cost difference(struct cost older, struct cost newer)
{
	return (struct cost){newer.instructions - older.instructions, newer.cycles - older.cycles};
}

static void add_change(
	struct profile_diff *diff, const struct profiled_function *older, const struct profiled_function *newer)
{
	static const struct profiled_function absent;
	const struct profiled_function *before = older ? older : &absent, *after = newer ? newer : &absent;
	struct function_change change = {
		.older = older,
		.newer = newer,
		.function = newer ? newer : older,
		.calls = after->calls - before->calls,
		.self = difference(before->self, after->self),
		.inclusive = difference(before->inclusive, after->inclusive),
	};
	APPEND(diff->changes, change);
}

static int compare_changes(const void *left_item, const void *right_item)
{
	const struct function_change *left = left_item, *right = right_item;
	if (fabs(left->weight) != fabs(right->weight))
		return fabs(left->weight) > fabs(right->weight) ? -1 : 1;
	if (llabs(left->self.instructions) != llabs(right->self.instructions))
		return llabs(left->self.instructions) > llabs(right->self.instructions) ? -1 : 1;
	if (!left->newer != !right->newer)
		return left->newer ? -1 : 1;
	return (left->function > right->function) - (left->function < right->function);
}

static void index_changes(struct profile_diff *diff, const struct call_profile *older, const struct call_profile *newer)
{
	for (size_t i = 0; i < diff->changes.count; i++) {
		const struct function_change *change = &diff->changes.items[i];
		if (change->older)
			diff->of_older[change->older - older->functions.items] = i;
		if (change->newer)
			diff->of_newer[change->newer - newer->functions.items] = i;
	}
}

struct profile_diff profile_diff_make(
	const struct call_profile *older, const struct call_profile *newer, enum metric metric)
{
	struct profile_diff diff = {
		.total = difference(older->total, newer->total),
		.of_older = xcalloc(older->functions.count + 1, sizeof(size_t)),
		.of_newer = xcalloc(newer->functions.count + 1, sizeof(size_t)),
	};
	size_t *twins = functions_match(older, newer);
	bool *has_twin = xcalloc(newer->functions.count + 1, sizeof *has_twin);
	for (size_t i = 0; i < older->functions.count; i++) {
		add_change(&diff, &older->functions.items[i],
			twins[i] == NO_TWIN ? NULL : &newer->functions.items[twins[i]]);
		if (twins[i] != NO_TWIN)
			has_twin[twins[i]] = true;
	}
	for (size_t i = 0; i < newer->functions.count; i++)
		if (!has_twin[i])
			add_change(&diff, NULL, &newer->functions.items[i]);
	free(has_twin);
	free(twins);
	if (!diff.changes.count)
		return diff;
	index_changes(&diff, older, newer);
	blame_weigh(&diff, older, newer, metric);
	qsort(diff.changes.items, diff.changes.count, sizeof *diff.changes.items, compare_changes);
	index_changes(&diff, older, newer);
	return diff;
}

void profile_diff_release(struct profile_diff *diff)
{
	free(diff->changes.items);
	free(diff->of_older);
	free(diff->of_newer);
	*diff = (struct profile_diff){0};
}
