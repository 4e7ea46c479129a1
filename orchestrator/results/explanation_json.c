#include "results/explanation_json.h"

#include <limits.h>

#include "base/text.h"
#include "results/profile_file.h"

static const char *const basis_keys[BASIS_COUNT] = {
	[BASIS_GROWTH] = "growth",
	[BASIS_HEAVIEST] = "heaviest",
	[BASIS_NO_GROWTH] = "no-growth",
	[BASIS_UNSTEADY] = "unsteady",
	[BASIS_NO_PROFILE] = "no-profile",
};

static json_t *encode_function(const struct explaining_function *function, enum explanation_basis basis)
{
	json_t *object =
		json_pack("{ss ss ss? si sI sI sI}", "name", function->name, "kind", function_kind_keys[function->kind],
			"file", function->file, "line", function->line, "self", (json_int_t)function->self, "inclusive",
			(json_int_t)function->inclusive, "calls", (json_int_t)function->calls);
	if (basis == BASIS_GROWTH)
		json_object_set_new(object, "earlierCalls", json_integer(function->earlier_calls));
	return object;
}

json_t *explanation_to_json(const struct explanation *explanation)
{
	json_t *functions = json_array();
	for (size_t i = 0; i < explanation->count; i++)
		json_array_append_new(functions, encode_function(&explanation->functions[i], explanation->basis));
	return json_pack("{ss ss so}", "basis", basis_keys[explanation->basis], "metric",
		metric_names[explanation->metric], "functions", functions);
}

static int read_key(const json_t *object, const char *member, const char *const *keys, int count, bool *is_sound)
{
	const char *key = json_string_value(json_object_get(object, member));
	for (int i = 0; key && i < count; i++)
		if (strcmp(key, keys[i]) == 0)
			return i;
	*is_sound = false;
	return 0;
}

static int64_t read_number(const json_t *object, const char *member, int64_t least, int64_t most, bool *is_sound)
{
	const json_t *number = json_object_get(object, member);
	int64_t value = json_integer_value(number);
	*is_sound &= json_is_integer(number) && value >= least && value <= most;
	return *is_sound ? value : 0;
}

static char *read_text(const json_t *object, const char *member)
{
	const char *text = json_string_value(json_object_get(object, member));
	return text && *text ? text_escaped(text, TEXT_LINE) : NULL;
}

static bool read_function(struct explaining_function *function, const json_t *object, enum explanation_basis basis)
{
	bool is_sound = true;
	int64_t least = basis == BASIS_GROWTH ? -METRIC_LIMIT : 0;
	function->kind = read_key(object, "kind", function_kind_keys, FUNCTION_KIND_COUNT, &is_sound);
	function->name = read_text(object, "name");
	function->file = read_text(object, "file");
	function->line = (int)read_number(object, "line", 0, INT_MAX, &is_sound);
	function->self = read_number(object, "self", least, METRIC_LIMIT, &is_sound);
	function->inclusive = read_number(object, "inclusive", least, METRIC_LIMIT, &is_sound);
	function->calls = read_number(object, "calls", 0, METRIC_LIMIT, &is_sound);
	if (basis == BASIS_GROWTH)
		function->earlier_calls = read_number(object, "earlierCalls", 0, METRIC_LIMIT, &is_sound);
	return is_sound && function->name;
}

struct explanation *explanation_from_json(const json_t *json)
{
	const json_t *functions = json_object_get(json, "functions");
	size_t count = json_array_size(functions);
	if (!json_is_array(functions) || count > MOST_EXPLAINING_FUNCTIONS)
		return NULL;
	bool is_sound = true;
	struct explanation *explanation = xcalloc(1, sizeof *explanation);
	explanation->basis = read_key(json, "basis", basis_keys, BASIS_COUNT, &is_sound);
	explanation->metric = read_key(json, "metric", metric_names, METRIC_CYCLES + 1, &is_sound);
	explanation->count = count;
	for (size_t i = 0; i < count; i++)
		is_sound &= read_function(&explanation->functions[i], json_array_get(functions, i), explanation->basis);
	if (is_sound)
		return explanation;
	explanation_free(explanation);
	return NULL;
}
