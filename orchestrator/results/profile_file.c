#include "results/profile_file.h"

#include <limits.h>

#include "base/text.h"
#include "model/metrics.h"
#include "process/message.h"

enum {
	PROFILE_VERSION = 1,
	MOST_TEXT = 64 << 20 /* each function gets a copy of its file's name, so the JSON's size is no bound */
};

/* Adds the file to the list if it is new. `indexes` has those of the list, by name. */
static json_t *file_index(json_t *files, json_t *indexes, const char *file)
{
	if (!file)
		return json_null();
	if (!json_object_get(indexes, file)) {
		json_object_set_new(indexes, file, json_integer((json_int_t)json_array_size(files)));
		json_array_append_new(files, json_string(file));
	}
	return json_incref(json_object_get(indexes, file));
}

json_t *call_profile_to_json(const struct call_profile *profile)
{
	json_t *files = json_array();
	json_t *indexes = json_object();
	json_t *functions = json_array();
	json_t *stacks = json_array();
	for (size_t i = 0; i < profile->functions.count; i++) {
		const struct profiled_function *function = &profile->functions.items[i];
		json_array_append_new(functions,
			json_pack("[ssoi I II II]", function_kind_keys[function->kind], function->name,
				file_index(files, indexes, function->file), function->line, (json_int_t)function->calls,
				(json_int_t)function->self.instructions, (json_int_t)function->self.cycles,
				(json_int_t)function->inclusive.instructions, (json_int_t)function->inclusive.cycles));
	}
	for (size_t i = 0; i < profile->stacks.count; i++) {
		const struct stack *stack = &profile->stacks.items[i];
		json_array_append_new(stacks,
			json_pack("[oI I II]",
				stack->parent == NO_PARENT ? json_null() : json_integer((json_int_t)stack->parent),
				(json_int_t)stack->function, (json_int_t)stack->calls,
				(json_int_t)stack->self.instructions, (json_int_t)stack->self.cycles));
	}
	json_decref(indexes);
	return json_pack("{si sb sb s[II] so so so}", "version", PROFILE_VERSION, "native", profile->is_native,
		"cutStacks", profile->has_cut_stacks, "total", (json_int_t)profile->total.instructions,
		(json_int_t)profile->total.cycles, "files", files, "functions", functions, "stacks", stacks);
}

/* Takes the members of an array in their order. */
struct row {
	const json_t *array;
	size_t next;
	bool is_damaged;
};

static const json_t *row_take(struct row *row)
{
	return json_array_get(row->array, row->next++);
}

static bool row_skip_null(struct row *row)
{
	bool is_null = json_is_null(json_array_get(row->array, row->next));
	row->next += is_null;
	return is_null;
}

static int64_t row_count(struct row *row, int64_t most)
{
	const json_t *number = row_take(row);
	bool is_valid = message_is_count(number, most);
	row->is_damaged |= !is_valid;
	return is_valid ? json_integer_value(number) : 0;
}

static size_t row_index(struct row *row, size_t count)
{
	return (size_t)row_count(row, (int64_t)count - 1);
}

static struct cost row_cost(struct row *row, struct cost most)
{
	int64_t instructions = row_count(row, most.instructions);
	return (struct cost){instructions, row_count(row, most.cycles)};
}

/* Takes the cost off what is left of the total, so that no sum can overflow. */
static struct cost row_share(struct row *row, struct cost *left)
{
	struct cost cost = row_cost(row, *left);
	cost_add(left, (struct cost){-cost.instructions, -cost.cycles});
	return cost;
}

static char *row_text(struct row *row, const json_t *text)
{
	row->is_damaged |= !json_string_length(text);
	return text_escaped(json_is_string(text) ? json_string_value(text) : "", TEXT_LINE);
}

static enum function_kind row_kind(struct row *row)
{
	enum function_kind kind = function_kind_of(json_string_value(row_take(row)));
	row->is_damaged |= kind == FUNCTION_KIND_COUNT;
	return kind == FUNCTION_KIND_COUNT ? FUNCTION_NAMED : kind;
}

static bool is_used_up(struct cost left, const char *what, struct error *error)
{
	return (!left.instructions && !left.cycles) ||
		error_set(error, "has a damaged profile: its %s do not add up to its total", what);
}

static bool read_function(
	struct call_profile *profile, const json_t *array, const json_t *files, struct cost *left, json_t *seen)
{
	struct row row = {.array = array};
	struct profiled_function function = {.kind = row_kind(&row)};
	function.name = row_text(&row, row_take(&row));
	if (!row_skip_null(&row))
		function.file = row_text(&row, json_array_get(files, row_index(&row, json_array_size(files))));
	function.line = (int)row_count(&row, INT_MAX);
	function.calls = row_count(&row, METRIC_LIMIT);
	function.self = row_share(&row, left);
	function.inclusive = row_cost(&row, profile->total);
	APPEND(profile->functions, function);

	char *key = xformat(
		"%d %d %s\n%s", function.kind, function.line, function.name, function.file ? function.file : "");
	bool is_new = !json_object_get(seen, key);
	json_object_set_new(seen, key, json_true());
	free(key);
	return is_new && !row.is_damaged && function.inclusive.instructions >= function.self.instructions &&
		function.inclusive.cycles >= function.self.cycles;
}

static bool read_functions(struct call_profile *profile, const json_t *rows, const json_t *files, struct error *error)
{
	struct cost left = profile->total;
	json_t *seen = json_object();
	size_t text = 0;
	bool valid = true;
	for (size_t i = 0; valid && i < json_array_size(rows); i++) {
		valid = read_function(profile, json_array_get(rows, i), files, &left, seen) ||
			error_set(error, "has a damaged profile: function %zu is invalid", i);
		const struct profiled_function *function = &profile->functions.items[i];
		text += strlen(function->name) + (function->file ? strlen(function->file) : 0);
		if (text > MOST_TEXT)
			valid = error_set(error, "has a profile with names past the limit of %d MiB", MOST_TEXT >> 20);
	}
	json_decref(seen);
	return valid && is_used_up(left, "functions", error);
}

static bool read_stacks(struct call_profile *profile, const json_t *rows, struct error *error)
{
	struct cost left = profile->total;
	int64_t calls_left = METRIC_LIMIT;
	unsigned *depths = xcalloc(json_array_size(rows) + 1, sizeof *depths);
	bool valid = true;
	for (size_t i = 0; valid && i < json_array_size(rows); i++) {
		struct row row = {.array = json_array_get(rows, i)};
		struct stack stack = {.parent = row_skip_null(&row) ? NO_PARENT : row_index(&row, i)};
		stack.function = row_index(&row, profile->functions.count);
		stack.calls = row_count(&row, calls_left);
		stack.self = row_share(&row, &left);
		APPEND(profile->stacks, stack);
		calls_left -= stack.calls;
		depths[i] = stack.parent == NO_PARENT ? 0 : depths[stack.parent] + 1;
		if (row.is_damaged)
			valid = error_set(error, "has a damaged profile: stack %zu is invalid", i);
		else if (depths[i] > DEEPEST_STACK)
			valid = error_set(
				error, "has a profile with a stack deeper than the limit of %d", DEEPEST_STACK);
	}
	free(depths);
	return valid && is_used_up(left, "stacks", error);
}

static bool check_list(const json_t *json, const char *key, size_t most, struct error *error)
{
	const json_t *list = json_object_get(json, key);
	if (!json_is_array(list))
		return error_set(error, "has a damaged profile: it has no list of %s", key);
	return json_array_size(list) <= most ||
		error_set(error, "has a profile with more %s than the limit of %zu", key, most);
}

static bool read_head(struct call_profile *profile, const json_t *json, struct error *error)
{
	json_int_t version = message_integer(json, "version");
	if (version > PROFILE_VERSION)
		return error_set(error, "has a profile that was written by a newer Tally");
	const json_t *native = json_object_get(json, "native");
	const json_t *cut = json_object_get(json, "cutStacks");
	struct row total = {.array = json_object_get(json, "total")};
	profile->is_native = json_is_true(native);
	profile->has_cut_stacks = json_is_true(cut);
	profile->total = row_cost(&total, (struct cost){METRIC_LIMIT, METRIC_LIMIT});
	if (version != PROFILE_VERSION || !json_is_boolean(native) || !json_is_boolean(cut) || total.is_damaged)
		return error_set(error, "has a damaged profile");
	return check_list(json, "files", MOST_PROFILED_FUNCTIONS, error) &&
		check_list(json, "functions", MOST_PROFILED_FUNCTIONS, error) &&
		check_list(json, "stacks", MOST_STACKS, error);
}

struct call_profile *call_profile_from_json(const json_t *json, struct error *error)
{
	struct call_profile *profile = xcalloc(1, sizeof *profile);
	if (read_head(profile, json, error) &&
		read_functions(profile, json_object_get(json, "functions"), json_object_get(json, "files"), error) &&
		read_stacks(profile, json_object_get(json, "stacks"), error))
		return profile;
	call_profile_free(profile);
	return NULL;
}
