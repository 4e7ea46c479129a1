#include "compare/function_match.h"

#include <math.h>
#include <sys/param.h>

#include "base/memory.h"
#include "model/function_name.h"

/* Namesakes in one file are paired in order if aligning them would take more steps than this. */
enum {
	LARGEST_ALIGNMENT = 250000
};

/* What two functions must share beside their name. Each round takes those that the earlier ones left. */
enum round {
	BY_FILE,
	BY_FILE_NAME,
	BY_CALLER,
	BY_NAME,
	ROUND_COUNT
};

struct candidate {
	const struct profiled_function *function;
	const char *caller; /* the named function under which it did most of its work, or "" */
	char *key; /* in this round */
	struct candidate *twin;
};

struct candidates {
	struct candidate **items;
	size_t count;
};

static struct candidate *describe(const struct call_profile *profile)
{
	struct candidate *all = xcalloc(profile->functions.count + 1, sizeof *all);
	for (size_t i = 0; i < profile->functions.count; i++)
		all[i] = (struct candidate){.function = &profile->functions.items[i], .caller = ""};
	const char **nearest_named = xcalloc(profile->stacks.count + 1, sizeof *nearest_named);
	int64_t *most_work = xcalloc(profile->functions.count + 1, sizeof *most_work);
	for (size_t i = 0; i < profile->stacks.count; i++) {
		const struct stack *stack = &profile->stacks.items[i];
		const struct profiled_function *function = all[stack->function].function;
		const char *caller = stack->parent == NO_PARENT ? "" : nearest_named[stack->parent];
		bool is_named = function->kind == FUNCTION_NAMED && !function_is_anonymous(function);
		nearest_named[i] = is_named ? function->name : caller;
		if (stack->self.instructions >= most_work[stack->function]) {
			most_work[stack->function] = stack->self.instructions;
			all[stack->function].caller = caller;
		}
	}
	free(most_work);
	free(nearest_named);
	return all;
}

/* PHP names evaluated code after the line of its eval(), like "a.php(12) : eval()'d code". */
static char *without_line(const char *file)
{
	const char *end = strstr(file, ") : eval()");
	const char *start = end ? memrchr(file, '(', (size_t)(end - file)) : NULL;
	return start ? xformat("%.*s%s", (int)(start - file), file, end) : xstrdup(file);
}

/* NULL if it sits the round out. */
static char *key_of(const struct candidate *candidate, enum round round)
{
	const struct profiled_function *function = candidate->function;
	const char *file = function->file ? function->file : "";
	if (round == BY_FILE || round == BY_FILE_NAME)
		return without_line(round == BY_FILE ? file : basename(file));
	if (round == BY_CALLER)
		return function->kind == FUNCTION_FILE ? NULL : xstrdup(candidate->caller);
	return function_is_anonymous(function) ? NULL : xstrdup("");
}

static int compare_groups(const struct candidate *left, const struct candidate *right)
{
	if (left->function->kind != right->function->kind)
		return left->function->kind < right->function->kind ? -1 : 1;
	int order = strcmp(left->function->name, right->function->name);
	return order ? order : strcmp(left->key, right->key);
}

static int compare_candidates(const void *left_item, const void *right_item)
{
	const struct candidate *left = *(struct candidate *const *)left_item;
	const struct candidate *right = *(struct candidate *const *)right_item;
	int order = compare_groups(left, right);
	if (!order && left->function->file && right->function->file)
		order = strverscmp(left->function->file, right->function->file);
	if (!order)
		order = (left->function->line > right->function->line) - (left->function->line < right->function->line);
	return order ? order : (left > right) - (left < right);
}

static struct candidates enter_round(struct candidate *all, size_t count, enum round round)
{
	struct candidates entered = {0};
	for (size_t i = 0; i < count; i++) {
		all[i].key = all[i].twin ? NULL : key_of(&all[i], round);
		if (all[i].key)
			APPEND(entered, &all[i]);
	}
	if (entered.count)
		qsort(entered.items, entered.count, sizeof(struct candidate *), compare_candidates);
	return entered;
}

static void leave_round(struct candidates *entered)
{
	for (size_t i = 0; i < entered->count; i++)
		free(entered->items[i]->key);
	free(entered->items);
}

/* From 0 to 1, and 1 only for equal numbers. */
static double closeness(int64_t one, int64_t other)
{
	return one == other ? 1 : fmin((double)one, (double)other) / fmax((double)one, (double)other) / 2;
}

/* Counts are exact, so code that was not edited mostly has the very same ones. The line only settles ties. */
static double likeness(const struct candidate *older, const struct candidate *newer)
{
	const struct profiled_function *before = older->function, *after = newer->function;
	return 1 + 4 * (strcmp(older->caller, newer->caller) == 0) + 2 * closeness(before->calls, after->calls) +
		4 * closeness(before->self.instructions, after->self.instructions) +
		0.1 * (before->line == after->line);
}

static void pair(struct candidate *older, struct candidate *newer)
{
	older->twin = newer;
	newer->twin = older;
}

/* Pairs namesakes so that they keep their order, and are together as alike as can be. */
static void align(struct candidates older, struct candidates newer)
{
	if (older.count * newer.count > LARGEST_ALIGNMENT) {
		for (size_t i = 0; i < MIN(older.count, newer.count); i++)
			pair(older.items[i], newer.items[i]);
		return;
	}
	size_t width = newer.count + 1;
	double *best = xcalloc((older.count + 1) * width, sizeof *best);
	for (size_t i = older.count; i--;)
		for (size_t j = newer.count; j--;)
			best[i * width + j] = fmax(fmax(best[(i + 1) * width + j], best[i * width + j + 1]),
				best[(i + 1) * width + j + 1] + likeness(older.items[i], newer.items[j]));
	for (size_t i = 0, j = 0; i < older.count && j < newer.count;) {
		if (best[i * width + j] == best[(i + 1) * width + j])
			i++;
		else if (best[i * width + j] == best[i * width + j + 1])
			j++;
		else
			pair(older.items[i++], newer.items[j++]);
	}
	free(best);
}

static struct candidates group_at(const struct candidates *sorted, size_t start)
{
	struct candidates group = {sorted->items + start, 1};
	while (start + group.count < sorted->count && compare_groups(group.items[0], group.items[group.count]) == 0)
		group.count++;
	return group;
}

static void play_round(const struct candidates *older, const struct candidates *newer)
{
	for (size_t i = 0, j = 0; i < older->count && j < newer->count;) {
		int order = compare_groups(older->items[i], newer->items[j]);
		if (order) {
			i += order < 0;
			j += order > 0;
			continue;
		}
		struct candidates before = group_at(older, i), after = group_at(newer, j);
		align(before, after);
		i += before.count;
		j += after.count;
	}
}

size_t *functions_match(const struct call_profile *older, const struct call_profile *newer)
{
	struct candidate *all_older = describe(older), *all_newer = describe(newer);
	for (enum round round = 0; round < ROUND_COUNT; round++) {
		struct candidates before = enter_round(all_older, older->functions.count, round);
		struct candidates after = enter_round(all_newer, newer->functions.count, round);
		play_round(&before, &after);
		leave_round(&before);
		leave_round(&after);
	}
	size_t *twins = xcalloc(older->functions.count + 1, sizeof *twins);
	for (size_t i = 0; i < older->functions.count; i++)
		twins[i] = all_older[i].twin ? (size_t)(all_older[i].twin - all_newer) : NO_TWIN;
	free(all_older);
	free(all_newer);
	return twins;
}
