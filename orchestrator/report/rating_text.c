#include <math.h>

#include "compare/rating_change.h"
#include "report/history_words.h"
#include "report/load_report.h"
#include "report/load_words.h"
#include "report/paragraph.h"
#include "report/rating_report.h"
#include "report/timing_text.h"
#include "results/environment.h"

static const struct {
	const char *heading, *subject, *result;
} titles[RATING_PART_COUNT] = {
	[RATING_HARDWARE] = {"Hardware", NULL, NULL},
	[RATING_CPU] = {"CPU", "On", "Rate"},
	[RATING_DISK] = {"Disk", "Blocks", "Rate"},
	[RATING_NETWORK] = {"Network", "Request", "Result"},
	[RATING_PHP] = {"PHP", "Case", "Median"},
	[RATING_DATABASE] = {"Database", "Case", "Median"},
	[RATING_LOAD] = {"Load", NULL, NULL},
};

/* In the unit that suits `reference`, so that two values can be read side by side. */
static struct number_text value_text(const struct figure *figure, double reference)
{
	if (!figure)
		return (struct number_text){"-"};
	if (figure->unit == UNIT_NANOSECONDS)
		return time_text_like(figure->value, reference);
	bool is_in_millions = figure->unit == UNIT_BYTES || figure->unit == UNIT_BITS;
	struct number_text text;
	snprintf(text.text, sizeof text.text, "%.21s %s%.8s",
		load_rate_text(is_in_millions ? figure->value / 1e6 : figure->value).text, is_in_millions ? "M" : "",
		figure_unit_names[figure->unit]);
	return text;
}

/* A figure that has the name of the one before it shares that one's row. */
static void add_figures(struct document *document, const struct rating_stage *stage, enum rating_part part)
{
	struct block *table =
		document_add_table(document, 1, (const char *[]){titles[part].subject, titles[part].result, "", NULL});
	for (size_t i = 0; i < stage->figures.count; i++) {
		const struct figure *figure = &stage->figures.items[i];
		bool has_twin = i + 1 < stage->figures.count && strcmp(figure->name, figure[1].name) == 0;
		table_add_cell(table, TONE_PLAIN, figure->name);
		table_add_cell(table, TONE_PLAIN, value_text(figure, figure->value).text);
		table_add_cell(table, TONE_PLAIN, has_twin ? value_text(&figure[1], figure[1].value).text : "");
		i += has_twin;
	}
}

static void add_change(struct block *table, const struct figure_change *change)
{
	static const enum tone tones[FIGURE_VERDICT_COUNT] = {[VERDICT_BETTER] = TONE_GOOD, [VERDICT_WORSE] = TONE_BAD};
	const struct figure *one = change->either;
	double least = change->before ? fmin(one->value, change->before->value) : one->value;
	bool has_ratio = change->verdict != VERDICT_NONE;
	table_add_cell(table, TONE_PLAIN, one->name);
	table_add_cell(table, TONE_PLAIN, value_text(change->before, least).text);
	table_add_cell(table, TONE_PLAIN, value_text(change->now, least).text);
	table_add_cell(table, tones[change->verdict], has_ratio ? ratio_change_text(change->ratio).text : "");
	table_add_cell(table, tones[change->verdict], has_ratio ? figure_verdict_names[change->verdict] : "");
}

static void add_changes(struct document *document, const struct rating_stage *now, const struct rating_stage *before,
	enum rating_part part)
{
	const char *last = rating_stages_are_comparable(now, before) ? "Change" : "";
	struct block *table = document_add_table(
		document, 1, (const char *[]){titles[part].subject, "Before", "Now", last, "", NULL});
	struct figure_changes changes = rating_stages_compare(now, before);
	for (size_t i = 0; i < changes.count; i++)
		add_change(table, &changes.items[i]);
	free(changes.items);
}

/* With what the other report has instead, if there is one. */
static void add_notes(struct strings *lines, json_t *notes, const json_t *before)
{
	const char *key;
	json_t *value;
	json_object_foreach (notes, key, value)
		if (!before || json_equal(value, json_object_get(before, key)))
			strings_take(lines, xformat("%s: %s", key, json_string_value(value)));
	if (before)
		environment_compare(notes, before, lines);
}

static void add_description(
	struct document *document, const struct rating_stage *stage, const struct rating_stage *before)
{
	struct strings lines = {0};
	add_notes(&lines, stage->facts, before ? before->facts : NULL);
	add_notes(&lines, stage->settings, before ? before->settings : NULL);
	if (lines.count)
		document_add_list(document, &lines);
	strings_release(&lines);
}

static void add_results(struct document *document, const struct rating_report *report, enum rating_part part)
{
	const struct rating_stage *stage = &report->rating->stages[part];
	const struct rating_stage *other = report->before ? &report->before->stages[part] : NULL;
	const struct rating_stage *before = other && other->status == RATING_MEASURED ? other : NULL;
	bool is_comparable = before && rating_stages_are_comparable(stage, before);
	add_description(document, stage, before);
	if (other && !is_comparable)
		document_add(document, BLOCK_LIST, TONE_NOTICE, "Not compared: %s.",
			before ? "the settings differ" : "the other report has not measured it");
	if (part == RATING_LOAD && is_comparable)
		load_report_add_comparison(document, &report->rating->load, &report->before->load);
	else if (part == RATING_LOAD)
		load_report_add_summary(document, &report->rating->load);
	else if (stage->figures.count && before)
		add_changes(document, stage, before, part);
	else if (stage->figures.count)
		add_figures(document, stage, part);
}

void rating_report_add_stage(struct document *document, const struct rating_report *report, enum rating_part part)
{
	const struct rating_stage *stage = &report->rating->stages[part];
	if (stage->status == RATING_MEASURED) {
		document_add(document, BLOCK_HEADING, TONE_PLAIN, "%s", titles[part].heading);
		add_results(document, report, part);
		return;
	}
	document_add(
		document, BLOCK_HEADING, TONE_BAD, "%s: %s", titles[part].heading, rating_status_names[stage->status]);
	/* A command to copy must stay on its line. */
	if (strchr(stage->reason, '\n'))
		document_add(document, BLOCK_LIST, TONE_PLAIN, "%s", stage->reason);
	else
		document_add_paragraph(document, "", stage->reason);
	if (part == RATING_LOAD && report->rating->load.routes.count)
		load_report_add_summary(document, &report->rating->load);
}

static void add_source(struct document *document, const char *role, const char *name, const struct rating *rating)
{
	document_add(document, BLOCK_TEXT, TONE_PLAIN, "%s%s, from %s%s", role, name ? name : "this machine",
		run_start_text(&(struct run_facts){.started_at = rating->started_at}).text,
		rating->is_quick ? ", with --quick" : "");
}

void rating_report_add_start(struct document *document, const struct rating_report *report)
{
	if (report->before)
		add_source(document, "Before: ", report->before_name, report->before);
	add_source(document, report->before ? "Now: " : "Rating of ", report->name, report->rating);
}

/* `parts` has a bit for each. The caller frees the result. */
static char *names_of(unsigned parts)
{
	struct buffer names = {0};
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++)
		if (parts & 1U << part)
			buffer_printf(&names, "%s%s", names.length ? ", " : "", rating_part_names[part]);
	return buffer_detach(&names);
}

static void add_about(struct strings *sentences, const char *start, unsigned parts, const char *end)
{
	char *names = names_of(parts);
	if (parts)
		strings_take(sentences, xformat("%s: %s. %s", start, names, end));
	free(names);
}

/* Those with the same reason share a sentence. */
static void add_skipped(struct strings *sentences, const struct rating_stage *stages)
{
	unsigned told = 0;
	for (enum rating_part first = 0; first < RATING_PART_COUNT; first++) {
		unsigned parts = 0;
		for (enum rating_part part = first; stages[first].status == RATING_SKIPPED && part < RATING_PART_COUNT;
			part++)
			if (stages[part].status == RATING_SKIPPED &&
				strcmp(stages[part].reason, stages[first].reason) == 0)
				parts |= 1U << part;
		add_about(sentences, "Skipped", parts & ~told, stages[first].reason);
		told |= parts;
	}
}

void rating_report_add_end(struct document *document, const struct rating_report *report)
{
	const struct rating_stage *stages = report->rating->stages;
	unsigned missing = 0, only_before = 0;
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++) {
		missing |= (unsigned)rating_stage_is_missing(&stages[part]) << part;
		if (report->before && report->before->stages[part].status == RATING_MEASURED &&
			stages[part].status != RATING_MEASURED)
			only_before |= 1U << part;
	}
	char *names = names_of(missing);
	if (missing)
		document_add(document, BLOCK_HEADING, TONE_BAD, "Incomplete: %s.", names);
	else
		document_add(document, BLOCK_HEADING, TONE_GOOD, "Every stage that was asked for is measured.");
	struct strings sentences = {0};
	add_skipped(&sentences, stages);
	add_about(&sentences, "Not compared", only_before, "Only the other report has measured that.");
	document_add_points(document, &sentences);
	strings_release(&sentences);
	free(names);
}
