#include "report/load_page.h"

#include "report/json.h"
#include "report/load_change_words.h"
#include "report/load_facts.h"
#include "report/load_words.h"

/* The page gets every figure as the text has it, so that the two cannot disagree. Numbers are only for the charts. */

/* Releases them. */
static void set_sentences(json_t *object, const char *key, struct strings *sentences)
{
	json_object_set_new(object, key, json_texts(sentences));
	strings_release(sentences);
}

static json_t *encode_phase(const struct load_phase *phase, const char *remark)
{
	if (!phase->connections)
		return json_null();
	json_t *times = json_array();
	json_t *texts = json_array();
	for (enum percentile i = 0; i < PERCENTILE_COUNT; i++) {
		json_array_append_new(times, seconds_to_json(phase->percentiles[i]));
		json_array_append_new(texts, json_string(load_percentile_text(phase, i).text));
	}
	return json_pack("{si sf ss ss so so sI sI sb ss}", "connections", (int)phase->connections, "rate", phase->rate,
		"rateText", load_rate_text(phase->rate).text, "askedText", load_rate_text(phase->asked_rate).text,
		"times", times, "timeTexts", texts, "due", (json_int_t)load_phase_due(phase), "failed",
		(json_int_t)load_phase_failures(phase), "isUsable", load_level_is_usable(phase), "remark", remark);
}

static json_t *encode_route(const struct load_route *route)
{
	json_t *levels = json_array();
	json_t *figures = json_array();
	for (size_t i = 0; i < route->levels.count; i++)
		json_array_append_new(levels,
			encode_phase(&route->levels.items[i], load_level_remark(route, &route->levels.items[i])));
	for (enum load_figure figure = 0; figure < FIGURE_COUNT; figure++)
		json_array_append_new(figures, json_string(load_figure_text(route, figure).text));
	struct load_phase totals = load_route_totals(route);
	char *service = load_service_sentence(route);
	json_t *encoded = json_pack("{so so si so sI so so}", "name", json_text(route->name), "figures", figures,
		"concurrency", (int)route->concurrency, "service", json_text(service), "failed",
		(json_int_t)load_phase_failures(&totals), "levels", levels, "steady", encode_phase(&route->steady, ""));
	free(service);
	load_phase_release(&totals);
	return encoded;
}

static json_t *encode_changes(const struct load_route *route, const struct load_route *before)
{
	json_t *changes = json_array();
	for (enum load_figure figure = 0; figure < FIGURE_COUNT; figure++) {
		struct load_change change = load_change_of(route, before, figure);
		json_array_append_new(changes,
			json_pack("{ss ss}", "text", load_change_text(&change).text, "reading",
				reading_table[change.reading].words));
	}
	return changes;
}

static json_t *encode_judged_route(const struct load_report *report, size_t index)
{
	const struct load_route *route = &report->run->routes.items[index];
	const struct load_route *before = report->before ? load_run_find(report->before, route->name) : NULL;
	json_t *encoded = encode_route(route);
	char *peak = load_peak_sentence(report->run, route);
	json_object_set_new(encoded, "peak", json_text(peak));
	free(peak);
	struct strings sentences = {0};
	load_add_failures(route, &sentences);
	load_add_limits(route, load_report_limits(report, index), false, &sentences);
	set_sentences(encoded, "failures", &sentences);
	load_add_doubts(route, &sentences);
	load_add_limits(route, load_report_limits(report, index), true, &sentences);
	set_sentences(encoded, "notes", &sentences);
	if (before) {
		json_object_set_new(encoded, "before", encode_route(before));
		json_object_set_new(encoded, "changes", encode_changes(route, before));
	}
	return encoded;
}

static json_t *encode_comparison(const struct load_report *report)
{
	json_t *comparison = json_pack("{so sI}", "name", json_text(report->before_name), "startedAtUs",
		(json_int_t)report->before->started_at);
	struct strings sentences = {0};
	load_add_differences(report->run, report->before, &sentences);
	set_sentences(comparison, "differences", &sentences);
	load_add_comparison_notes(report->run, report->before, &sentences);
	set_sentences(comparison, "notes", &sentences);
	return comparison;
}

void load_page_encode(struct buffer *out, const struct load_report *report)
{
	json_t *routes = json_array();
	json_t *percentiles = json_array();
	for (size_t i = 0; i < report->run->routes.count; i++)
		json_array_append_new(routes, encode_judged_route(report, i));
	for (enum percentile i = 0; i < PERCENTILE_COUNT; i++)
		json_array_append_new(percentiles, json_string(load_percentile_title(i)));
	char *verdict = load_report_verdict(report);
	json_t *page = json_pack("{sI sb ss so so so so}", "startedAtUs", (json_int_t)report->run->started_at, "passed",
		load_report_passes(report), "verdict", verdict, "facts", load_facts(report->run), "percentiles",
		percentiles, "routes", routes, "comparison", report->before ? encode_comparison(report) : json_null());
	free(verdict);
	struct strings sentences = {0};
	load_add_departures(report->run, &sentences);
	set_sentences(page, "notes", &sentences);
	load_add_legend(report->run, true, &sentences);
	set_sentences(page, "legend", &sentences);
	json_append_compact(out, page);
}
