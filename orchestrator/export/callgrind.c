/*
 * Callgrind's format. Its readers take the sum of the calls to a function for its inclusive cost. So a call to a
 * function that is already on the stack has no cost, and "(all)" makes the calls that have no other caller.
 */
#include <inttypes.h>

#include "export/exports.h"
#include "model/function_name.h"

struct call {
	size_t caller; /* the index after the last function stands for "(all)" */
	size_t callee;
	int64_t count;
	struct cost cost;
};

struct calls {
	struct call *items;
	size_t count;
};

static const struct profiled_function all = {.kind = FUNCTION_RUNTIME, .name = "(all)"};

static bool is_recursive(const struct stack *stacks, size_t index)
{
	for (size_t above = stacks[index].parent; above != NO_PARENT; above = stacks[above].parent)
		if (stacks[above].function == stacks[index].function)
			return true;
	return false;
}

static void collect_from_stacks(struct calls *calls, const struct call_profile *profile)
{
	const struct stack *stacks = profile->stacks.items;
	struct cost *inclusive = xcalloc(profile->stacks.count + 1, sizeof *inclusive);
	for (size_t i = profile->stacks.count; i--;) {
		struct call call = {profile->functions.count, stacks[i].function, stacks[i].calls, {0}};
		cost_add(&inclusive[i], stacks[i].self);
		if (stacks[i].parent != NO_PARENT) {
			cost_add(&inclusive[stacks[i].parent], inclusive[i]);
			call.caller = stacks[stacks[i].parent].function;
		}
		if (!is_recursive(stacks, i))
			call.cost = inclusive[i];
		APPEND(*calls, call);
	}
	free(inclusive);
}

static int64_t excess(int64_t amount, int64_t known)
{
	return amount > known ? amount - known : 0;
}

/* Where stacks were cut, a function has cost that none of them shows. */
static void collect_cut(struct calls *calls, const struct call_profile *profile)
{
	struct call *known = xcalloc(profile->functions.count + 1, sizeof *known);
	for (size_t i = 0; i < calls->count; i++) {
		known[calls->items[i].callee].count += calls->items[i].count;
		cost_add(&known[calls->items[i].callee].cost, calls->items[i].cost);
	}
	for (size_t i = 0; i < profile->functions.count; i++) {
		const struct profiled_function *function = &profile->functions.items[i];
		struct call call = {profile->functions.count, i, excess(function->calls, known[i].count),
			{excess(function->inclusive.instructions, known[i].cost.instructions),
				excess(function->inclusive.cycles, known[i].cost.cycles)}};
		if (call.cost.instructions || call.cost.cycles)
			APPEND(*calls, call);
	}
	free(known);
}

static int compare_calls(const void *left_item, const void *right_item)
{
	const struct call *left = left_item, *right = right_item;
	if (left->caller != right->caller)
		return left->caller < right->caller ? -1 : 1;
	return (left->callee > right->callee) - (left->callee < right->callee);
}

static void merge(struct calls *calls)
{
	if (!calls->count)
		return;
	qsort(calls->items, calls->count, sizeof *calls->items, compare_calls);
	struct call *last = calls->items;
	for (const struct call *call = last + 1; call < calls->items + calls->count; call++) {
		if (compare_calls(last, call)) {
			*++last = *call;
			continue;
		}
		last->count += call->count;
		cost_add(&last->cost, call->cost);
	}
	calls->count = (size_t)(last - calls->items) + 1;
}

struct writer {
	struct buffer *out;
	const struct call_profile *profile;
	bool *is_named;
};

/* Every name has a number before it, so that one like "(1) x" is not taken for a number itself. */
static const struct profiled_function *add_position(
	struct writer *writer, const char *file_key, const char *function_key, size_t index)
{
	const struct call_profile *profile = writer->profile;
	const struct profiled_function *function =
		index < profile->functions.count ? &profile->functions.items[index] : &all;
	if (writer->is_named[index]) {
		buffer_printf(writer->out, "%s=(%zu)\n%s=(%zu)\n", file_key, index + 1, function_key, index + 1);
		return function;
	}
	char *name = function_display_name(function);
	buffer_printf(writer->out, "%s=(%zu) %s\n%s=(%zu) %s\n", file_key, index + 1,
		function->file ? function->file : "???", function_key, index + 1, name);
	free(name);
	writer->is_named[index] = true;
	return function;
}

static void add_cost(struct buffer *out, int line, struct cost cost)
{
	buffer_printf(out, "%d %" PRId64 " %" PRId64 "\n", line, cost.instructions, cost.cycles);
}

static void add_call(struct writer *writer, const struct profiled_function *caller, const struct call *call)
{
	const struct profiled_function *callee = add_position(writer, "cfi", "cfn", call->callee);
	/* A generator may be resumed without a call, and the cost after "calls=0" is read as the caller's own. */
	buffer_printf(writer->out, "calls=%" PRId64 " %d\n", call->count ? call->count : 1, callee->line);
	add_cost(writer->out, caller->line, call->cost);
}

bool callgrind_export(struct buffer *out, const struct exported *exported, struct error *error)
{
	const struct call_profile *profile = exported->profile;
	struct calls calls = {0};
	collect_from_stacks(&calls, profile);
	if (profile->has_cut_stacks)
		collect_cut(&calls, profile);
	merge(&calls);
	buffer_printf(out,
		"# callgrind format\nversion: 1\ncreator: Tally\ncmd: %s\npositions: line\nevents: Ir Cycles\n"
		"summary: %" PRId64 " %" PRId64 "\n",
		exported->id, profile->total.instructions, profile->total.cycles);
	struct writer writer = {out, profile, xcalloc(profile->functions.count + 1, sizeof(bool))};
	for (size_t i = 0, next = 0; i <= profile->functions.count; i++) {
		buffer_add(out, "\n");
		const struct profiled_function *function = add_position(&writer, "fl", "fn", i);
		add_cost(out, function->line, function->self);
		for (; next < calls.count && calls.items[next].caller == i; next++)
			add_call(&writer, function, &calls.items[next]);
	}
	free(writer.is_named);
	free(calls.items);
	return true;
}
