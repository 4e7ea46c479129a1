#include "report/listing.h"

#include <math.h>

#include "base/text.h"
#include "report/function_table.h"
#include "results/profile_file.h"

struct ranked {
	const struct profiled_function *function;
	int64_t key;
};

static int compare_ranked(const void *left_item, const void *right_item)
{
	const struct ranked *left = left_item, *right = right_item;
	if (left->key != right->key)
		return left->key > right->key ? -1 : 1;
	return (left->function > right->function) - (left->function < right->function);
}

static struct cost sorted_cost(const struct listing *listing, const struct profiled_function *function)
{
	return listing->sort_key == SORT_BY_INCLUSIVE ? function->inclusive : function->self;
}

/* All functions, in the listing's order. The caller frees the result. */
static struct ranked *rank(const struct listing *listing, const struct call_profile *profile)
{
	struct ranked *ranked = xcalloc(profile->functions.count + 1, sizeof *ranked);
	for (size_t i = 0; i < profile->functions.count; i++) {
		const struct profiled_function *function = &profile->functions.items[i];
		int64_t cost = cost_of(sorted_cost(listing, function), listing->metric);
		ranked[i] = (struct ranked){function, listing->sort_key == SORT_BY_CALLS ? function->calls : cost};
	}
	qsort(ranked, profile->functions.count, sizeof *ranked, compare_ranked);
	return ranked;
}

static struct number_text amount_text(int64_t amount)
{
	return metric_format(METRIC_INSTRUCTIONS, amount);
}

static struct number_text count_text(int64_t count)
{
	return number_format("", (double)count, 0, "");
}

static struct number_text share_text(int64_t part, int64_t whole)
{
	return number_format("", 100 * fabs((double)part) / fmax((double)whole, 1), 1, " %");
}

static struct number_text with_sign(int64_t change, struct number_text size)
{
	struct number_text number = {"0"};
	if (change)
		snprintf(number.text, sizeof number.text, "%c%.30s", change > 0 ? '+' : '-', size.text);
	return number;
}

static enum tone tone_of(int64_t change)
{
	if (!change)
		return TONE_PLAIN;
	return change > 0 ? TONE_BAD : TONE_GOOD;
}

/* Releases the table. */
static void add_table(const struct terminal *terminal, struct buffer *out, struct function_table *table, size_t count)
{
	size_t left = count - (table->count - 1);
	buffer_add(out, "\n");
	function_table_render(terminal, out, table);
	if (left)
		buffer_printf(out, "  and %zu more function%s\n", left, text_plural(left));
	free(table->items);
}

void listing_add_profile(const struct listing *listing, const struct terminal *terminal, struct buffer *out,
	const struct call_profile *profile)
{
	enum metric metric = listing->metric;
	buffer_printf(out, "%s instructions, %s cycles. By %s%s:\n", amount_text(profile->total.instructions).text,
		amount_text(profile->total.cycles).text,
		(const char *[]){"self ", "inclusive ", "calls, with "}[listing->sort_key], metric_names[metric]);
	struct function_table table = {0};
	struct ranked *ranked = rank(listing, profile);
	APPEND(table, ((struct function_row){.numbers = {{"Share"}, {"Self"}, {"Inclusive"}, {"Calls"}}}));
	for (size_t i = 0; i < profile->functions.count && i < listing->most; i++) {
		const struct profiled_function *function = ranked[i].function;
		struct function_row row = {.function = function};
		row.numbers[0] =
			share_text(cost_of(sorted_cost(listing, function), metric), cost_of(profile->total, metric));
		row.numbers[1] = amount_text(cost_of(function->self, metric));
		row.numbers[2] = amount_text(cost_of(function->inclusive, metric));
		row.numbers[3] = count_text(function->calls);
		APPEND(table, row);
	}
	add_table(terminal, out, &table, profile->functions.count);
	free(ranked);
}

static bool has_changed(const struct function_change *change, enum metric metric)
{
	return change->calls || cost_of(change->self, metric) || cost_of(change->inclusive, metric);
}

static void add_total_change(
	const struct terminal *terminal, struct buffer *out, enum metric metric, int64_t before, int64_t change)
{
	buffer_printf(
		out, "%s → %s %s (", amount_text(before).text, amount_text(before + change).text, metric_names[metric]);
	terminal_paint(terminal, out, tone_of(change),
		with_sign(change, before ? share_text(change, before) : amount_text(change)).text);
	buffer_add(out, ")");
}

static struct function_row change_row(const struct function_change *change, enum metric metric)
{
	int64_t self = cost_of(change->self, metric);
	int64_t inclusive = cost_of(change->inclusive, metric);
	return (struct function_row){
		change->function,
		{with_sign(self, amount_text(llabs(self))), with_sign(inclusive, amount_text(llabs(inclusive))),
			with_sign(change->calls, count_text(llabs(change->calls))),
			count_text(change->newer ? change->newer->calls : 0)},
		{tone_of(self), tone_of(inclusive), tone_of(change->calls)},
	};
}

void listing_add_diff(const struct listing *listing, const struct terminal *terminal, struct buffer *out,
	const struct profile_diff *diff, const struct call_profile *older)
{
	add_total_change(terminal, out, METRIC_INSTRUCTIONS, older->total.instructions, diff->total.instructions);
	buffer_add(out, ", ");
	add_total_change(terminal, out, METRIC_CYCLES, older->total.cycles, diff->total.cycles);
	struct function_table table = {0};
	size_t changed = 0;
	APPEND(table, ((struct function_row){.numbers = {{"Δ Self"}, {"Δ Incl."}, {"Δ Calls"}, {"Calls"}}}));
	for (size_t i = 0; i < diff->changes.count; i++)
		if (has_changed(&diff->changes.items[i], listing->metric) && changed++ < listing->most)
			APPEND(table, change_row(&diff->changes.items[i], listing->metric));
	if (!changed) {
		buffer_printf(out, ".\nNo function changed in %s or calls.\n", metric_names[listing->metric]);
		free(table.items);
		return;
	}
	buffer_printf(out, ".\nWhat explains the change in %s, the most first:\n", metric_names[listing->metric]);
	add_table(terminal, out, &table, changed);
}

json_t *listing_cost_json(struct cost cost)
{
	return json_pack("{sI sI}", "instructions", (json_int_t)cost.instructions, "cycles", (json_int_t)cost.cycles);
}

static json_t *identity_json(const struct profiled_function *function)
{
	return json_pack("{ss ss ss? so}", "name", function->name, "kind", function_kind_keys[function->kind], "file",
		function->file, "line", function->line ? json_integer(function->line) : json_null());
}

static json_t *numbers_json(int64_t calls, struct cost self, struct cost inclusive)
{
	return json_pack("{sI so so}", "calls", (json_int_t)calls, "self", listing_cost_json(self), "inclusive",
		listing_cost_json(inclusive));
}

static json_t *side_json(const struct profiled_function *function)
{
	return function ? numbers_json(function->calls, function->self, function->inclusive) : json_null();
}

json_t *listing_profile_json(const struct listing *listing, const struct call_profile *profile)
{
	json_t *entries = json_array();
	struct ranked *ranked = rank(listing, profile);
	for (size_t i = 0; i < profile->functions.count && i < listing->most; i++) {
		json_t *entry = identity_json(ranked[i].function);
		json_object_update_new(entry, side_json(ranked[i].function));
		json_array_append_new(entries, entry);
	}
	free(ranked);
	return entries;
}

json_t *listing_diff_json(const struct listing *listing, const struct profile_diff *diff)
{
	json_t *entries = json_array();
	for (size_t i = 0; i < diff->changes.count && json_array_size(entries) < listing->most; i++) {
		const struct function_change *change = &diff->changes.items[i];
		if (!has_changed(change, listing->metric))
			continue;
		json_t *entry = identity_json(change->function);
		json_object_update_new(entry,
			json_pack("{so so so}", "old", side_json(change->older), "new", side_json(change->newer),
				"change", numbers_json(change->calls, change->self, change->inclusive)));
		json_array_append_new(entries, entry);
	}
	return entries;
}
