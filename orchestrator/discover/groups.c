#include "discover/groups.h"

#include "base/suggest.h"

/* A set. */
static json_t *find_groups(const struct cases *cases)
{
	json_t *found = json_object();
	for (size_t i = 0; i < cases->count; i++) {
		const struct strings *groups = &cases->items[i]->benchmark->groups;
		for (size_t j = 0; j < groups->count; j++)
			json_object_set_new_nocheck(found, groups->items[j], json_true());
	}
	return found;
}

static bool refuse_unknown(const char *name, json_t *known, struct error *error)
{
	struct suggestion suggestion = {.typed = name};
	for (void *at = json_object_iter(known); at; at = json_object_iter_next(known, at))
		suggestion_consider(&suggestion, json_object_iter_key(at));
	char *hint = suggestion_sentence(&suggestion, "");
	const char *otherwise = " \"tally list --table\" shows the groups.";
	if (!json_object_size(known))
		otherwise = " The suite has no groups.";
	else if (strchr(name, ','))
		otherwise = " Repeat --group to select several.";
	error_note(error, "No benchmark is in the group \"%s\".%s", name, *hint ? hint : otherwise);
	free(hint);
	return false;
}

static bool is_in_any(const struct benchmark *benchmark, const struct strings *groups)
{
	for (size_t i = 0; i < benchmark->groups.count; i++)
		if (strings_contain(groups, benchmark->groups.items[i]))
			return true;
	return false;
}

bool groups_narrow(struct cases *selected, const struct cases *all, const struct strings *groups, struct error *error)
{
	if (!groups->count)
		return true;
	json_t *known = find_groups(all);
	bool are_known = true;
	for (size_t i = 0; are_known && i < groups->count; i++)
		are_known = json_object_get(known, groups->items[i]) || refuse_unknown(groups->items[i], known, error);
	json_decref(known);
	size_t kept = 0;
	for (size_t i = 0; i < selected->count; i++)
		if (is_in_any(selected->items[i]->benchmark, groups))
			selected->items[kept++] = selected->items[i];
	selected->count = kept;
	return are_known && (kept || error_set(error, "No case that --filter matches is in a group of --group."));
}
