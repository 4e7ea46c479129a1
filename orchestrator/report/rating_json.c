#include "compare/rating_change.h"
#include "report/json.h"
#include "report/load_report.h"
#include "report/rating_report.h"
#include "results/environment.h"
#include "results/rating_file.h"

static json_t *value_to_json(const struct figure *figure)
{
	return figure ? json_real(figure->value) : json_null();
}

static json_t *change_to_json(const struct figure_change *change)
{
	const struct figure *figure = change->either;
	return json_pack("{ss ss so so so ss}", "name", figure->name, "unit", figure_unit_names[figure->unit], "before",
		value_to_json(change->before), "now", value_to_json(change->now), "ratio",
		change->verdict == VERDICT_NONE ? json_null() : json_real(change->ratio), "verdict",
		figure_verdict_names[change->verdict]);
}

static json_t *stages_to_json(const struct rating_stage *now, const struct rating_stage *before)
{
	struct figure_changes changes = rating_stages_compare(now, before);
	json_t *figures = json_array();
	for (size_t i = 0; i < changes.count; i++)
		json_array_append_new(figures, change_to_json(&changes.items[i]));
	free(changes.items);
	struct strings differences = {0};
	if (now->status == RATING_MEASURED && before->status == RATING_MEASURED) {
		environment_compare(now->settings, before->settings, &differences);
		environment_compare(now->facts, before->facts, &differences);
	}
	json_t *json = json_pack("{sb so so}", "comparable", rating_stages_are_comparable(now, before), "differences",
		json_texts(&differences), "figures", figures);
	strings_release(&differences);
	return json;
}

static json_t *comparison_to_json(const struct rating_report *report)
{
	const struct rating *now = report->rating, *before = report->before;
	json_t *stages = json_object();
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++)
		json_object_set_new(
			stages, rating_part_names[part], stages_to_json(&now->stages[part], &before->stages[part]));
	bool has_load = rating_stages_are_comparable(&now->stages[RATING_LOAD], &before->stages[RATING_LOAD]);
	return json_pack("{so so so}", "with", json_text(report->before_name), "stages", stages, "load",
		has_load ? load_comparison_to_json(&now->load, &before->load) : json_null());
}

json_t *rating_report_to_json(const struct rating_report *report)
{
	json_t *json = rating_to_json(report->rating);
	json_object_set_new(json, "file", json_text(report->name));
	json_object_set_new(json, "comparison", report->before ? comparison_to_json(report) : json_null());
	return json;
}
