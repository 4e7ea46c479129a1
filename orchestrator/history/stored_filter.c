#include "history/stored_filter.h"

#include "base/text.h"
#include "discover/configure.h"
#include "discover/filter.h"

static bool has_pattern(const struct strings *filters)
{
	for (size_t i = 0; i < filters->count; i++)
		if (filter_looks_like_pattern(filters->items[i]))
			return true;
	return false;
}

/* The process loads nothing of the project. */
static bool filter_suite(
	struct cases *selected, const struct suite *suite, const struct strings *filters, struct error *error)
{
	struct installation installation = {0};
	struct workspace workspace = {0};
	struct suite_process process = {0};
	bool is_ready = !has_pattern(filters) ||
		(installation_read(&installation, error) && workspace_open(&workspace, installation.cache, error) &&
			configuration_start_process(
				&(struct configuration){0}, &process, &installation, &workspace, error));
	process.seconds_per_step = 60;
	bool matched = is_ready && filter_cases(selected, suite, filters, &process, error);
	suite_process_stop(&process);
	workspace_close(&workspace);
	return matched;
}

bool stored_filter_choose(struct stored_case *cases, size_t count, const struct strings *filters, struct error *error)
{
	struct benchmark plain = {0};
	struct benchmark with_parameters = {.plan = json_pack("{sb}", "params", true)};
	struct bench_case *stand_ins = xcalloc(count, sizeof *stand_ins);
	struct suite suite = {0};
	struct cases selected = {0};
	for (size_t i = 0; i < count; i++) {
		stand_ins[i].id = cases[i].id;
		stand_ins[i].benchmark =
			json_object_size(json_object_get(cases[i].traits, "parameters")) ? &with_parameters : &plain;
		APPEND(suite.cases, &stand_ins[i]);
	}
	bool matched = filter_suite(&selected, &suite, filters, error);
	for (size_t i = 0; i < selected.count; i++)
		cases[selected.items[i] - stand_ins].is_chosen = true;
	cases_release(&selected);
	cases_release(&suite.cases);
	free(stand_ins);
	json_decref(with_parameters.plan);
	return matched;
}

static bool narrow(struct series_list *list, const struct strings *filters, struct error *error)
{
	struct stored_case *cases = xcalloc(list->count, sizeof *cases);
	for (size_t i = 0; i < list->count; i++)
		cases[i] = (struct stored_case){.id = list->items[i].case_id, .traits = list->items[i].traits};
	bool matched = stored_filter_choose(cases, list->count, filters, error);
	struct series_list kept = {0};
	struct series_list dropped = {0};
	for (size_t i = 0; i < list->count; i++) {
		struct series_list *to = cases[i].is_chosen ? &kept : &dropped;
		APPEND(*to, list->items[i]);
	}
	free(cases);
	free(list->items);
	series_list_release(&dropped);
	*list = kept;
	return matched;
}

/* Lets the store pass over the other cases. */
static bool find_by_text(const struct store *store, const struct strings *filters, struct series_list *list)
{
	struct error ignored = {0};
	struct strings texts = {0};
	strings_extend(&texts, filters);
	for (size_t i = 0; i < filters->count; i++)
		strings_take(&texts, text_escaped(filters->items[i], TEXT_LINE));
	bool found = store_list_series(store, &texts, list, &ignored) && narrow(list, filters, &ignored);
	if (!found)
		series_list_release(list);
	strings_release(&texts);
	error_release(&ignored);
	return found;
}

bool stored_filter_series(
	const struct store *store, const struct strings *filters, struct series_list *list, struct error *error)
{
	if (filters->count && !has_pattern(filters) && find_by_text(store, filters, list))
		return true;
	/* The advice for a filter that matches nothing needs all IDs too. */
	*list = (struct series_list){0};
	return store_list_series(store, &(struct strings){0}, list, error) &&
		(!filters->count || !list->count || narrow(list, filters, error));
}
