#include "report/timing_json.h"

#include <math.h>

#include "base/path.h"
#include "report/json.h"
#include "results/timing_file.h"
#include "statistics/scaling.h"

static const char *const kind_keys[] = {
	[COMPARED_WITH_SAVED] = "saved", [COMPARED_WITHIN_GROUPS] = "within", [COMPARED_AGAINST] = "against"};

/* JSON has no infinity. */
static json_t *encode_bound(double bound)
{
	return isfinite(bound) ? json_real(bound) : json_null();
}

static json_t *encode_change(const struct timing_comparison *comparison)
{
	if (!comparison->has_ratio)
		return json_null();
	return json_pack("{sf so so sf sf}", "ratio", comparison->ratio, "low", encode_bound(comparison->low), "high",
		encode_bound(comparison->high), "p", comparison->p, "rawP", comparison->raw_p);
}

static void add_verdict(json_t *entry, const struct timed_case *timed)
{
	const struct timing_comparison *comparison = timed->comparison;
	json_object_set_new(entry, "status", json_string(status_names[timed->status].key));
	if (timed->file)
		json_object_update_new(
			entry, json_pack("{so si}", "file", json_text(path_shown(timed->file)), "line", timed->line));
	if (!comparison)
		return;
	if (comparison->before)
		json_object_set_new(
			entry, "expected", timing_measured_to_json(comparison->before, timed->outlier_range));
	json_object_set_new(entry, "change", encode_change(comparison));
}

static json_t *encode_pair(const struct timing_comparison *comparison)
{
	const struct timing *before = comparison->before, *after = comparison->after;
	json_t *pair =
		json_pack("{ss? ss? ss so}", "before", before ? before->id : NULL, "after", after ? after->id : NULL,
			"status", status_names[comparison->status].key, "change", encode_change(comparison));
	if (before && before->failure)
		json_object_set_new(pair, "cause", json_text(before->failure));
	return pair;
}

static json_t *encode_comparisons(const struct timing_comparisons *comparisons)
{
	json_t *pairs = json_array();
	for (size_t i = 0; i < comparisons->count; i++)
		json_array_append_new(pairs, encode_pair(&comparisons->items[i]));
	json_t *object = json_pack("{ss so sf sf so sb so}", "kind", kind_keys[comparisons->kind], "with",
		json_text(comparisons->before_name), "alpha", comparisons->alpha, "threshold", comparisons->threshold,
		"failingRatio", comparisons->failing_ratio > 0 ? json_real(comparisons->failing_ratio) : json_null(),
		"givesVerdicts", !comparisons->gives_no_verdicts, "pairs", pairs);
	if (comparisons->rounds)
		json_object_update_new(object,
			json_pack("{si si sI}", "rounds", (int)comparisons->rounds, "processes",
				(int)comparisons->processes, "seed", (json_int_t)comparisons->seed));
	return object;
}

static json_t *encode_scaling(const struct scaling *scaling)
{
	json_t *points = json_array();
	for (size_t i = 0; i < scaling->points.count; i++)
		json_array_append_new(points,
			json_pack("{sf sf}", "value", scaling->points.items[i].size, "medianNs",
				scaling->points.items[i].time));
	return json_pack("{so so so sf sf so}", "benchmark", json_text(scaling->benchmark), "parameter",
		json_text(scaling->parameter), "fixed", json_text(scaling->fixed), "exponent", scaling->law.exponent,
		"rSquared", scaling->law.determination, "points", points);
}

static json_t *encode_scalings(const struct timings *timings)
{
	struct scalings scalings = scalings_find(timings);
	json_t *array = json_array();
	for (size_t i = 0; i < scalings.count; i++)
		json_array_append_new(array, encode_scaling(&scalings.items[i]));
	scalings_release(&scalings);
	return array;
}

void timing_json_render(struct buffer *out, const struct timing_report *report)
{
	json_t *document = timed_run_to_json(report->run, report->outlier_range);
	for (size_t i = 0; i < report->cases.count; i++)
		add_verdict(json_array_get(json_object_get(document, "cases"), i), &report->cases.items[i]);
	json_object_update_new(document,
		json_pack("{sb so so so so}", "passed", timing_report_passes(report), "problems",
			json_texts(&report->problems), "warnings", json_texts(&report->warnings), "notices",
			json_texts(&report->notices), "comparison",
			report->comparisons ? encode_comparisons(report->comparisons) : json_null()));
	if (report->started_at)
		json_object_update_new(document,
			json_pack("{sI sI}", "startedAt", (json_int_t)report->started_at, "elapsedNs",
				(json_int_t)report->elapsed));
	if (report->notes && report->notes->count)
		json_object_set_new(document, "notes", json_texts(report->notes));
	if (report->shows_scaling)
		json_object_set_new(document, "scaling", encode_scalings(&report->run->timings));
	json_append(out, document);
}
