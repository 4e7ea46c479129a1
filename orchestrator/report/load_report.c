#include "report/load_report.h"

#include <math.h>

#include "base/text.h"
#include "report/json.h"
#include "report/load_change_words.h"
#include "report/load_facts.h"
#include "report/load_words.h"
#include "results/load_file.h"

static const char *const figure_keys[FIGURE_COUNT] = {"rps", "serviceTimeNs", "p50Ns", "p99Ns"};

const struct load_limits *load_report_limits(const struct load_report *report, size_t index)
{
	static const struct load_limits none = {0};
	return report->limits ? &report->limits[index] : &none;
}

static size_t count_failed(const struct load_report *report)
{
	size_t failed = 0;
	for (size_t i = 0; i < report->run->routes.count; i++)
		failed += !load_route_passes(&report->run->routes.items[i], load_report_limits(report, i));
	return failed;
}

bool load_report_passes(const struct load_report *report)
{
	return !count_failed(report);
}

char *load_report_verdict(const struct load_report *report)
{
	size_t count = report->run->routes.count;
	if (count_failed(report))
		return xformat("Failed: %zu of %zu route%s.", count_failed(report), count, text_plural(count));
	bool has_limits = false;
	for (size_t i = 0; i < count; i++)
		has_limits |= load_report_limits(report, i)->min_rate || load_report_limits(report, i)->max_p99;
	return xformat("Passed: %zu route%s, no failed request%s.", count, text_plural(count),
		has_limits ? ", all limits met" : "");
}

/* Releases them. */
static json_t *sentences_to_json(struct strings *sentences)
{
	json_t *array = json_texts(sentences);
	strings_release(sentences);
	return array;
}

static json_t *number_or_null(double number)
{
	return isfinite(number) ? json_real(number) : json_null();
}

static json_t *changes_to_json(const struct load_route *route, const struct load_route *before)
{
	json_t *changes = json_pack("{so}", "name", json_text(before->name));
	for (enum load_figure figure = 0; figure < FIGURE_COUNT; figure++) {
		struct load_change change = load_change_of(route, before, figure);
		json_t *(*encode)(double) = figure == FIGURE_RATE ? number_or_null : seconds_to_json;
		json_object_set_new(changes, figure_keys[figure],
			json_pack("{so so so ss}", "before", encode(change.before), "now", encode(change.now), "ratio",
				number_or_null(change.ratio), "reading", reading_table[change.reading].key));
	}
	return changes;
}

static json_t *names_only_in(const struct load_run *run, const struct load_run *other)
{
	struct strings names = {0};
	load_add_unmatched(run, other, &names);
	return sentences_to_json(&names);
}

json_t *load_comparison_to_json(const struct load_run *run, const struct load_run *before)
{
	json_t *routes = json_array();
	for (size_t i = 0; i < run->routes.count; i++) {
		const struct load_route *twin = load_run_find(before, run->routes.items[i].name);
		if (twin)
			json_array_append_new(routes, changes_to_json(&run->routes.items[i], twin));
	}
	struct strings differences = {0};
	load_add_differences(run, before, &differences);
	return json_pack("{so so so so}", "differences", sentences_to_json(&differences), "routes", routes, "new",
		names_only_in(run, before), "gone", names_only_in(before, run));
}

static void add_judgement(json_t *entry, const struct load_route *route, const struct load_limits *limits)
{
	json_t *judged = json_object();
	if (limits->min_rate)
		json_object_set_new(judged, "minRps",
			json_pack("{sf sb}", "limit", limits->min_rate, "met", load_meets_min_rate(route, limits)));
	if (limits->max_p99)
		json_object_set_new(judged, "maxP99Ns",
			json_pack("{so sb}", "limit", seconds_to_json(limits->max_p99), "met",
				load_meets_max_p99(route, limits)));
	struct strings doubts = {0};
	load_add_doubts(route, &doubts);
	json_object_update_new(entry,
		json_pack("{sb so so}", "passed", load_route_passes(route, limits), "limits", judged, "notes",
			sentences_to_json(&doubts)));
}

json_t *load_report_to_json(const struct load_report *report)
{
	json_t *document = load_run_to_json(report->run);
	for (size_t i = 0; i < report->run->routes.count; i++)
		add_judgement(json_array_get(json_object_get(document, "routes"), i), &report->run->routes.items[i],
			load_report_limits(report, i));
	struct strings departures = {0};
	load_add_departures(report->run, &departures);
	json_object_set_new(document, "passed", json_boolean(load_report_passes(report)));
	json_object_set_new(document, "notes", sentences_to_json(&departures));
	if (report->before)
		json_object_set_new(document, "comparison", load_comparison_to_json(report->run, report->before));
	return document;
}
