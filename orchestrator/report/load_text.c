#include "report/load_report.h"

#include <math.h>

#include "base/json.h"
#include "base/text.h"
#include "report/load_change_words.h"
#include "report/load_facts.h"
#include "report/load_words.h"
#include "report/paragraph.h"

/* What the figures leave of 80 columns for a route's name. */
enum {
	WIDEST_LABEL = 16,
	MOST_DIFFERENCES = 40,
	LONGEST_DIFFERENCE = 400
};

static bool needs_numbers(const struct load_run *run)
{
	bool is_too_wide = false;
	for (size_t i = 0; !is_too_wide && i < run->routes.count; i++) {
		char *name = text_escaped(run->routes.items[i].name, TEXT_LINE);
		is_too_wide = text_width(name) > WIDEST_LABEL;
		free(name);
	}
	return is_too_wide;
}

/* If a name is too long for a table, each is cut, and has a number that leads to the whole name. */
static char *label_of(const struct load_run *run, size_t index)
{
	const struct load_route *route = &run->routes.items[index];
	if (!needs_numbers(run))
		return xstrdup(route->name);
	const char *name = route->name;
	const char *origin = strstr(name, route->origin);
	struct buffer label = {0};
	buffer_printf(&label, "%zu. ", index + 1);
	/* A method may come before it. */
	if (origin && origin[strlen(route->origin)] == '/') {
		text_escape(&label, name, (size_t)(origin - name), TEXT_LINE);
		name = origin + strlen(route->origin);
	}
	text_escape(&label, name, strlen(name), TEXT_LINE);
	for (size_t bytes = (size_t)4 * WIDEST_LABEL; text_width(label.bytes) > WIDEST_LABEL; bytes--)
		text_shorten(&label, bytes);
	return buffer_detach(&label);
}

static void add_label(struct block *table, const struct load_run *run, size_t index)
{
	char *label = label_of(run, index);
	table_add_cell(table, TONE_PLAIN, label);
	free(label);
}

static void add_failed(struct block *table, const struct load_phase *phase)
{
	uint64_t failures = load_phase_failures(phase);
	table_add_cell(table, failures ? TONE_BAD : TONE_PLAIN, load_count_text(failures).text);
}

/* Releases them. */
static void add_paragraphs(struct document *document, struct strings *sentences)
{
	for (size_t i = 0; i < sentences->count; i++)
		document_add_paragraph(document, "", sentences->items[i]);
	strings_release(sentences);
}

static void add_facts(struct document *document, const struct load_run *run)
{
	json_t *facts = load_facts(run);
	const char *key;
	json_t *text;
	json_object_foreach (facts, key, text) {
		char *label = xformat("%-11s", key);
		document_add_paragraph(document, label, json_string_value(text));
		free(label);
	}
	json_decref(facts);
}

static void add_levels(struct document *document, const struct load_route *route)
{
	struct block *table = document_add_table(
		document, 0, (const char *[]){"Connections", "Requests/s", "p50", "p99", "Failed", "", NULL});
	for (size_t i = 0; i < route->levels.count; i++) {
		const struct load_phase *level = &route->levels.items[i];
		table_add_cell(table, TONE_PLAIN, load_count_text(level->connections).text);
		table_add_cell(table, TONE_PLAIN, load_rate_text(level->rate).text);
		table_add_cell(table, TONE_PLAIN, load_percentile_text(level, PERCENTILE_50).text);
		table_add_cell(table, TONE_PLAIN, load_percentile_text(level, PERCENTILE_99).text);
		add_failed(table, level);
		const char *remark = load_level_remark(route, level);
		table_add_cell(table, *remark ? TONE_NOTICE : TONE_PLAIN, remark);
	}
	document_add_gap(document);
}

static void add_steady(struct document *document, const struct load_phase *steady)
{
	document_add(document, BLOCK_LIST, TONE_PLAIN, "Steady: %s requests a second asked, %s achieved (%s due).",
		load_rate_text(steady->asked_rate).text, load_rate_text(steady->rate).text,
		load_count_text(load_phase_due(steady)).text);
	if (!steady->fates[FATE_SUCCESS])
		return;
	const char *titles[PERCENTILE_COUNT + 1] = {0};
	for (enum percentile i = 0; i < PERCENTILE_COUNT; i++)
		titles[i] = load_percentile_title(i);
	struct block *table = document_add_table(document, 0, titles);
	for (enum percentile i = 0; i < PERCENTILE_COUNT; i++)
		table_add_cell(table, TONE_PLAIN, load_percentile_text(steady, i).text);
}

static void add_route(struct document *document, const struct load_report *report, size_t index)
{
	const struct load_route *route = &report->run->routes.items[index];
	struct strings sentences = {0};
	if (needs_numbers(report->run))
		document_add(document, BLOCK_HEADING, TONE_PLAIN, "%zu. %s", index + 1, route->name);
	else
		document_add(document, BLOCK_HEADING, TONE_PLAIN, "%s", route->name);
	char *service = load_service_sentence(route);
	if (service)
		document_add_paragraph(document, "", service);
	free(service);
	if (route->levels.count)
		add_levels(document, route);
	if (route->peak_kind != PEAK_NONE)
		strings_take(&sentences, load_peak_sentence(report->run, route));
	else
		strings_add(&sentences, "No rate was measured.");
	add_paragraphs(document, &sentences);
	if (route->steady.connections)
		add_steady(document, &route->steady);
}

static void add_overview(struct document *document, const struct load_run *run)
{
	struct block *table = document_add_table(
		document, 1, (const char *[]){"Route", "Requests/s", "Conn.", "Service", "p50", "p99", "Failed", NULL});
	for (size_t i = 0; i < run->routes.count; i++) {
		const struct load_route *route = &run->routes.items[i];
		struct load_phase totals = load_route_totals(route);
		add_label(table, run, i);
		table_add_cell(table, route->peak_kind == PEAK_MAXIMUM ? TONE_PLAIN : TONE_NOTICE,
			load_figure_text(route, FIGURE_RATE).text);
		table_add_cell(table, TONE_PLAIN,
			route->concurrency ? load_count_text(route->concurrency).text : LOAD_UNKNOWN);
		for (enum load_figure figure = FIGURE_SERVICE; figure < FIGURE_COUNT; figure++)
			table_add_cell(table, TONE_PLAIN, load_figure_text(route, figure).text);
		if (load_phase_due(&totals))
			add_failed(table, &totals);
		else
			table_add_cell(table, TONE_PLAIN, LOAD_UNKNOWN);
		load_phase_release(&totals);
	}
	document_add_gap(document);
}

/* Releases the sentences. */
static void add_about(struct strings *points, const struct load_route *route, struct strings *sentences)
{
	for (size_t i = 0; i < sentences->count; i++)
		strings_take(points, xformat("%s: %s", route->name, sentences->items[i]));
	strings_release(sentences);
}

/* Releases them. */
static void add_section(struct document *document, enum tone tone, const char *heading, struct strings *points)
{
	if (points->count && heading)
		document_add(document, BLOCK_HEADING, tone, "%s", heading);
	document_add_points(document, points);
	strings_release(points);
}

static void add_notes(struct document *document, const struct load_run *run, bool is_whole)
{
	struct strings points = {0};
	struct strings sentences = {0};
	json_t *facts = load_facts(run);
	if (json_object_get(facts, "Load"))
		strings_add(&points, json_text_at(facts, "Load"));
	json_decref(facts);
	load_add_departures(run, &points);
	load_add_legend(run, is_whole, &points);
	for (size_t i = 0; i < run->routes.count; i++) {
		const struct load_route *route = &run->routes.items[i];
		if (!is_whole && (route->peak_kind == PEAK_GENERATOR || route->peak_kind == PEAK_RISING))
			strings_take(&sentences, load_peak_sentence(run, route));
		load_add_doubts(route, &sentences);
		if (!is_whole)
			load_add_failures(route, &sentences);
		add_about(&points, route, &sentences);
	}
	add_section(document, TONE_PLAIN, NULL, &points);
}

void load_report_add_summary(struct document *document, const struct load_run *run)
{
	add_overview(document, run);
	add_notes(document, run, false);
}

static void add_changes(struct block *table, const struct load_run *run, size_t index, const struct load_route *before)
{
	static const enum tone tones[READING_COUNT] = {[READING_BETTER] = TONE_GOOD, [READING_WORSE] = TONE_BAD};
	const struct load_route *route = &run->routes.items[index];
	for (enum load_figure figure = 0; figure < FIGURE_COUNT; figure++) {
		struct load_change change = load_change_of(route, before, figure);
		if (figure)
			table_add_cell(table, TONE_PLAIN, "");
		else
			add_label(table, run, index);
		table_add_cell(table, TONE_PLAIN, load_figure_titles[figure]);
		table_add_cell(table, TONE_PLAIN, load_figure_text(before, figure).text);
		table_add_cell(table, TONE_PLAIN, load_figure_text(route, figure).text);
		table_add_cell(table, tones[change.reading], load_change_text(&change).text);
		table_add_cell(table, tones[change.reading], reading_table[change.reading].words);
	}
}

static void add_differences(struct document *document, const struct load_run *run, const struct load_run *before)
{
	struct strings lines = {0};
	load_add_differences(run, before, &lines);
	document_add(document, BLOCK_LIST, TONE_PLAIN, "%s",
		lines.count ? "The runs differ in:" : "Nothing that the runs recorded of their setting differs.");
	for (size_t i = 0; i < lines.count && i < MOST_DIFFERENCES; i++) {
		struct buffer line = {0};
		buffer_add(&line, lines.items[i]);
		text_shorten(&line, LONGEST_DIFFERENCE);
		document_add_paragraph(document, "  ", buffer_text(&line));
		buffer_release(&line);
	}
	if (lines.count > MOST_DIFFERENCES)
		document_add(document, BLOCK_LIST, TONE_PLAIN, "  and %zu more, which the JSON has",
			lines.count - MOST_DIFFERENCES);
	strings_release(&lines);
}

void load_report_add_comparison(struct document *document, const struct load_run *run, const struct load_run *before)
{
	struct block *table = NULL;
	add_differences(document, run, before);
	for (size_t i = 0; i < run->routes.count; i++) {
		const struct load_route *twin = load_run_find(before, run->routes.items[i].name);
		if (twin && !table)
			table = document_add_table(
				document, 2, (const char *[]){"Route", "", "Before", "Now", "Change", "", NULL});
		if (twin)
			add_changes(table, run, i, twin);
	}
	document_add_gap(document);
	struct strings points = {0};
	load_add_comparison_notes(run, before, &points);
	add_section(document, TONE_PLAIN, NULL, &points);
}

static void add_outcome(struct document *document, const struct load_report *report)
{
	struct strings met = {0};
	struct strings failures = {0};
	struct strings sentences = {0};
	for (size_t i = 0; i < report->run->routes.count; i++) {
		const struct load_route *route = &report->run->routes.items[i];
		load_add_limits(route, load_report_limits(report, i), true, &sentences);
		add_about(&met, route, &sentences);
		load_add_failures(route, &sentences);
		load_add_limits(route, load_report_limits(report, i), false, &sentences);
		add_about(&failures, route, &sentences);
	}
	add_section(document, TONE_PLAIN, "Limits that are met", &met);
	add_section(document, TONE_BAD, "Failures", &failures);
	char *verdict = load_report_verdict(report);
	document_add(document, BLOCK_HEADING, load_report_passes(report) ? TONE_GOOD : TONE_BAD, "%s", verdict);
	free(verdict);
}

void load_report_compose(struct document *document, const struct load_report *report)
{
	const struct load_run *run = report->run;
	document_add(document, BLOCK_HEADING, TONE_PLAIN, "Load test");
	add_facts(document, run);
	for (size_t i = 0; i < run->routes.count; i++)
		add_route(document, report, i);
	document_add(document, BLOCK_HEADING, TONE_PLAIN, "Summary");
	add_overview(document, run);
	add_notes(document, run, true);
	if (report->before) {
		document_add(document, BLOCK_HEADING, TONE_PLAIN, "Compared with %s",
			report->before_name ? report->before_name : "an earlier run");
		load_report_add_comparison(document, run, report->before);
	}
	add_outcome(document, report);
}
