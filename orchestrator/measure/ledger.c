#include "measure/ledger.h"

#include <sys/param.h>

#include "base/path.h"
#include "base/text.h"
#include "measure/profile.h"
#include "process/message.h"

/* The places in the ledger's rows. An amount is instructions, and misses of the first and of the last level. */
enum {
	AMOUNT_SIZE = 3,

	KIND = 0,
	SCOPE,
	NAME,
	FILE_NAME,
	LINE,
	CALLS,
	SELF,
	INCLUSIVE = SELF + AMOUNT_SIZE,
	FUNCTION_SIZE = INCLUSIVE + AMOUNT_SIZE,

	PARENT = 0,
	FUNCTION,
	STACK_CALLS,
	STACK_SELF,
	STACK_SIZE = STACK_SELF + AMOUNT_SIZE,
};

struct reader {
	const struct ledger_context *context;
	struct call_profile *profile;
	size_t *indexes; /* into the profile's functions, by the ledger's numbers; SIZE_MAX for one that never ran */
	size_t numbers;
	struct cost unbooked; /* of the span */
};

static int64_t number_at(const json_t *row, size_t place)
{
	return json_integer_value(json_array_get(row, place));
}

static bool has_counts(const json_t *row, size_t first, size_t size)
{
	bool has = json_array_size(row) == size;
	for (size_t place = first; has && place < size; place++)
		has = message_is_count(json_array_get(row, place), METRIC_LIMIT);
	return has;
}

static struct cost cost_at(const json_t *row, size_t place)
{
	int64_t instructions = number_at(row, place);
	return (struct cost){instructions,
		instructions + FIRST_LEVEL_MISS_CYCLES * number_at(row, place + 1) +
			LAST_LEVEL_MISS_CYCLES * number_at(row, place + 2)};
}

/* Fails where that would leave less than nothing. */
static bool take(struct cost *from, struct cost cost)
{
	cost_add(from, (struct cost){-cost.instructions, -cost.cycles});
	return from->instructions >= 0 && from->cycles >= 0;
}

static enum function_kind kind_of(const json_t *row)
{
	return function_kind_of(json_string_value(json_array_get(row, KIND)));
}

static char *name_of(const json_t *row)
{
	struct buffer name = {0};
	message_decode(&name, json_array_get(row, SCOPE));
	buffer_add(&name, name.length ? "::" : "");
	message_decode(&name, json_array_get(row, NAME));
	char *text = text_escaped(buffer_text(&name), TEXT_LINE);
	buffer_release(&name);
	return text;
}

static char *file_of(const json_t *row, const char *directory)
{
	char *file = message_text(json_array_get(row, FILE_NAME));
	const char *within = path_within(file, directory);
	char *text = *file ? text_escaped(within ? within : file, TEXT_LINE) : NULL;
	free(file);
	return text;
}

static bool read_functions(struct reader *reader, const json_t *rows)
{
	struct cost unbooked = reader->context->span;
	for (size_t number = 1; number < reader->numbers; number++) {
		const json_t *row = json_array_get(rows, number - 1);
		if (!has_counts(row, LINE, FUNCTION_SIZE) || kind_of(row) == FUNCTION_KIND_COUNT ||
			number_at(row, LINE) > INT_MAX || !take(&unbooked, cost_at(row, SELF)))
			return false;
		reader->indexes[number] = SIZE_MAX;
		if (!number_at(row, CALLS) && !number_at(row, INCLUSIVE))
			continue;
		struct profiled_function function = {kind_of(row), name_of(row),
			file_of(row, reader->context->directory), (int)number_at(row, LINE), number_at(row, CALLS),
			cost_at(row, SELF), cost_at(row, INCLUSIVE)};
		reader->indexes[number] = reader->profile->functions.count;
		APPEND(reader->profile->functions, function);
	}
	return true;
}

/* Row 0 has the making of the call, which the baseline stands for. What ran only while paused is left out. */
static bool read_stacks(struct reader *reader, const json_t *rows)
{
	size_t *indexes = xcalloc(json_array_size(rows), sizeof *indexes);
	size_t number = 0;
	for (; number < json_array_size(rows); number++) {
		const json_t *row = json_array_get(rows, number);
		size_t parent = (size_t)number_at(row, PARENT);
		size_t function = (size_t)number_at(row, FUNCTION);
		if (!has_counts(row, 0, STACK_SIZE) || (number && (parent >= number || !function)) ||
			function >= reader->numbers || !take(&reader->unbooked, cost_at(row, STACK_SELF)))
			break;
		indexes[number] = number ? indexes[parent] : NO_PARENT;
		if (!number || reader->indexes[function] == SIZE_MAX)
			continue;
		struct stack stack = {indexes[parent], reader->indexes[function], number_at(row, STACK_CALLS),
			cost_at(row, STACK_SELF)};
		indexes[number] = reader->profile->stacks.count;
		APPEND(reader->profile->stacks, stack);
	}
	free(indexes);
	return number && number == json_array_size(rows) && reader->profile->stacks.count;
}

/* Adds to the stack's own cost, and to all that includes it. */
static void adjust(struct call_profile *profile, size_t index, struct cost change)
{
	struct stack *stacks = profile->stacks.items;
	cost_add(&stacks[index].self, change);
	cost_add(&profile->functions.items[stacks[index].function].self, change);
	cost_add(&profile->total, change);
	for (size_t at = index; at != NO_PARENT; at = stacks[at].parent) {
		size_t outer = stacks[at].parent;
		while (outer != NO_PARENT && stacks[outer].function != stacks[at].function)
			outer = stacks[outer].parent;
		if (outer == NO_PARENT)
			cost_add(&profile->functions.items[stacks[at].function].inclusive, change);
	}
}

/* They report only their totals, so all hang under the benchmark. */
static void add_children(struct call_profile *profile, struct cost cost)
{
	APPEND(profile->stacks,
		((struct stack){.parent = profile->is_native ? NO_PARENT : 0, .function = profile->functions.count}));
	APPEND(profile->functions,
		((struct profiled_function){.kind = FUNCTION_RUNTIME, .name = xstrdup("(child processes)")}));
	adjust(profile, profile->stacks.count - 1, cost);
}

/* The baseline is the cost of calling an empty method, so it comes off the outermost functions. */
static void subtract_baseline(struct call_profile *profile, struct cost judged)
{
	for (size_t i = 0; i < profile->stacks.count; i++) {
		struct cost own = profile->stacks.items[i].self;
		struct cost of_function = profile->functions.items[profile->stacks.items[i].function].self;
		struct cost change = {
			MAX(judged.instructions - profile->total.instructions,
				-MIN(own.instructions, of_function.instructions)),
			MAX(judged.cycles - profile->total.cycles, -MIN(own.cycles, of_function.cycles)),
		};
		if (change.instructions || change.cycles)
			adjust(profile, i, change);
	}
}

struct call_profile *ledger_read(const struct buffer *text, const struct ledger_context *context, struct error *error)
{
	json_t *ledger = json_loadb(buffer_text(text), text->length, 0, NULL);
	const json_t *functions = json_object_get(ledger, "functions");
	const json_t *stacks = json_object_get(ledger, "stacks");
	struct call_profile *profile = xcalloc(1, sizeof *profile);
	struct reader reader = {context, profile, .numbers = json_array_size(functions) + 1, .unbooked = context->span};
	reader.indexes = xcalloc(reader.numbers, sizeof *reader.indexes);
	profile->is_native = context->is_native;
	profile->has_cut_stacks = json_is_true(json_object_get(ledger, "cut"));
	bool is_whole = read_functions(&reader, functions) && read_stacks(&reader, stacks);
	free(reader.indexes);
	json_decref(ledger);
	if (!is_whole) {
		call_profile_free(profile);
		error_note(error, "The profile of its functions is cut short.");
		return NULL;
	}
	for (size_t i = 0; i < profile->stacks.count; i++)
		cost_add(&profile->total, profile->stacks.items[i].self);
	if (reader.unbooked.instructions)
		add_children(profile, reader.unbooked);
	subtract_baseline(profile, context->judged);
	return profile;
}
