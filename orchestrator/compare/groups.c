#include "compare/groups.h"

struct grouping {
	const struct cases *cases;
	const char *group; /* NULL for all cases */
	struct case_pairs pairs;
	json_t *known; /* the pairs, as keys: two groups may have the same */
};

static bool is_member(const struct grouping *grouping, size_t at)
{
	const struct benchmark *benchmark = grouping->cases->items[at]->benchmark;
	return !benchmark->skip_reason && (!grouping->group || strings_contain(&benchmark->groups, grouping->group));
}

static void add_pair(struct grouping *grouping, size_t first, size_t other)
{
	char *key = xformat("%zu %zu", first, other);
	if (!json_object_get(grouping->known, key))
		APPEND(grouping->pairs, ((struct case_pair){first, other}));
	json_object_set_new(grouping->known, key, json_true());
	free(key);
}

/* Parameters may be declared in another order, which gives their data set another name. The caller frees it. */
static char *input_of(const struct bench_case *bench_case)
{
	const json_t *input = json_object_size(bench_case->parameters) ? bench_case->parameters : bench_case->data_set;
	return input ? json_dumps(input, JSON_ENCODE_ANY | JSON_SORT_KEYS) : xstrdup("");
}

/* Two data sets may have the same parameters, or the same name and others. */
static json_t *look_up(json_t *firsts, const struct bench_case *bench_case)
{
	char *input = input_of(bench_case);
	const char *name = json_string_value(bench_case->data_set);
	json_t *found = name ? json_object_get(json_object_get(firsts, "names"), name) : NULL;
	if (!found)
		found = json_object_get(json_object_get(firsts, "inputs"), input);
	free(input);
	return found;
}

static void remember(json_t *firsts, const struct bench_case *bench_case, size_t at)
{
	char *input = input_of(bench_case);
	const char *name = json_string_value(bench_case->data_set);
	if (name)
		json_object_set_new_nocheck(json_object_get(firsts, "names"), name, json_integer((json_int_t)at));
	json_object_set_new_nocheck(json_object_get(firsts, "inputs"), input, json_integer((json_int_t)at));
	free(input);
}

static void pair_group(struct grouping *grouping, struct strings *unpaired)
{
	struct bench_case *const *cases = grouping->cases->items;
	size_t count = grouping->cases->count, first = 0;
	while (first < count && !is_member(grouping, first))
		first++;
	json_t *firsts = json_pack("{s{} s{}}", "names", "inputs");
	bool has_others = false;
	for (size_t i = first; i < count; i++) {
		if (cases[i]->benchmark == cases[first]->benchmark)
			remember(firsts, cases[i], i);
		else
			has_others |= is_member(grouping, i);
	}
	for (size_t i = first + 1; i < count; i++) {
		if (!is_member(grouping, i) || (has_others && cases[i]->benchmark == cases[first]->benchmark))
			continue;
		const json_t *match = look_up(firsts, cases[i]);
		if (!has_others || !cases[first]->data_set)
			add_pair(grouping, first, i);
		else if (match)
			add_pair(grouping, (size_t)json_integer_value(match), i);
		else
			strings_add(unpaired, cases[i]->id);
	}
	json_decref(firsts);
}

struct case_pairs groups_pair(const struct cases *cases, struct strings *unpaired)
{
	struct grouping grouping = {cases, .known = json_object()};
	struct strings seen = {0};
	for (size_t i = 0; i < cases->count; i++) {
		const struct strings *groups = &cases->items[i]->benchmark->groups;
		for (size_t j = 0; j < groups->count; j++) {
			grouping.group = groups->items[j];
			if (strings_contain(&seen, grouping.group))
				continue;
			strings_add(&seen, grouping.group);
			pair_group(&grouping, unpaired);
		}
	}
	if (!seen.count)
		pair_group(&grouping, unpaired);
	strings_release(&seen);
	json_decref(grouping.known);
	return grouping.pairs;
}
