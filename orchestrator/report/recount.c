#include "report/recount.h"

#include <inttypes.h>
#include <sys/param.h>
#include <time.h>

#include "base/text.h"
#include "compare/profile_diff.h"
#include "compare/verdict.h"
#include "model/function_name.h"
#include "report/change.h"
#include "report/json.h"

enum {
	LINE_VERSION = 1,
	MOST_NAMED = 3
};

/* Like "a, b, c and 4 more". The caller frees it. */
static char *name_some(const struct strings *names)
{
	struct buffer out = {0};
	for (size_t i = 0; i < names->count && i < MOST_NAMED; i++)
		buffer_printf(&out, "%s%s", !i ? "" : i + 1 == names->count ? " and " : ", ", names->items[i]);
	if (names->count > MOST_NAMED)
		buffer_printf(&out, " and %zu more", names->count - MOST_NAMED);
	return buffer_detach(&out);
}

static void add_heading(struct document *document, const struct recount *recount)
{
	char clock[sizeof "23:59:59"];
	struct tm local;
	strftime(clock, sizeof clock, "%H:%M:%S", localtime_r(&(time_t){time(NULL)}, &local));
	char *names = recount->changed.count ? name_some(&recount->changed)
					     : xstrdup(recount->is_first ? "First count" : "The rest of the suite");
	document_add(document, BLOCK_HEADING, TONE_PLAIN, "[%s] %s", clock, names);
	free(names);
}

static int64_t step_of(const struct recount_row *row, enum metric metric)
{
	return metrics_have(&row->previous, metric) ? row->bench_case->measured.of[metric] - row->previous.of[metric]
						    : 0;
}

/* The numbers are exact, so a step too small for a percentage is given as an amount. */
static void add_step(struct block *table, const struct recount_row *row, enum metric metric)
{
	int64_t step = step_of(row, metric);
	struct bench_case pair = {.expected = row->previous, .measured = row->bench_case->measured};
	if (!step) {
		table_add_cell(table, TONE_PLAIN, metrics_have(&row->previous, metric) ? "same" : "-");
	} else if (llabs(step) >= row->previous.of[metric] / 1000) {
		table_add_cell(table, step > 0 ? TONE_BAD : TONE_GOOD, change_text(&pair, metric).text);
	} else {
		char *amount = xformat("%c%s", step > 0 ? '+' : '-', metric_format(metric, llabs(step)).text);
		table_add_cell(table, TONE_PLAIN, amount);
		free(amount);
	}
}

static bool is_off(const struct bench_case *bench_case, enum metric metric)
{
	enum status status = verdict_of_metric(bench_case, metric);
	return status == STATUS_SLOWER || status == STATUS_FASTER;
}

static void add_verdict(struct block *table, const struct bench_case *bench_case, enum metric metric)
{
	enum status status = verdict_of_metric(bench_case, metric);
	if (is_off(bench_case, metric)) {
		char *text = xformat("%s %s", status_names[status].text, change_text(bench_case, metric).text);
		table_add_cell(table, report_tone(status), text);
		free(text);
	} else if (status == STATUS_UNCHANGED) {
		table_add_cell(table, TONE_PLAIN, change_text(bench_case, metric).text);
	} else if (bench_case->status == STATUS_NEW || bench_case->status == STATUS_SKIPPED) {
		table_add_cell(table, TONE_NOTICE, status_names[bench_case->status].text);
	} else {
		table_add_cell(table, TONE_PLAIN, "-");
	}
}

/* The first metric always has a line, and another if there is something to say of it. */
static void add_row(struct block *table, const struct recount_row *row)
{
	const struct bench_case *bench_case = row->bench_case;
	const char *id = bench_case->id;
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++) {
		if (!metrics_have(&bench_case->measured, metric) ||
			!(*id || step_of(row, metric) || is_off(bench_case, metric)))
			continue;
		table_add_cell(table, TONE_PLAIN, id);
		table_add_cell(table, TONE_PLAIN, metric_names[metric]);
		table_add_cell(table, TONE_PLAIN, metric_format(metric, bench_case->measured.of[metric]).text);
		add_step(table, row, metric);
		add_verdict(table, bench_case, metric);
		id = "";
	}
}

static void add_numbers(struct document *document, const struct recount *recount)
{
	struct block *table = NULL;
	for (const struct recount_row *row = recount->rows.items; row < recount->rows.items + recount->rows.count;
		row++) {
		if (row->bench_case->failure || row->bench_case->benchmark->skip_reason)
			continue;
		if (!table)
			table = document_add_table(document, 2,
				(const char *[]){"Benchmark", "Metric", "Now", "vs last", "vs expected", NULL});
		add_row(table, row);
	}
}

/* One slip in a source file fails many cases, and is shown once. */
static void add_failures(struct document *document, const struct recount *recount)
{
	json_t *counts = json_object();
	for (size_t i = 0; i < recount->rows.count; i++) {
		const char *cause = recount->rows.items[i].bench_case->failure;
		if (cause)
			json_object_set_new_nocheck(
				counts, cause, json_integer(json_integer_value(json_object_get(counts, cause)) + 1));
	}
	for (size_t i = 0; i < recount->rows.count; i++) {
		const struct bench_case *bench_case = recount->rows.items[i].bench_case;
		json_int_t count =
			bench_case->failure ? json_integer_value(json_object_get(counts, bench_case->failure)) : 0;
		if (!count)
			continue;
		struct block *block = count == 1
			? document_add(document, BLOCK_FAILURE, TONE_BAD, "%s is not measured", bench_case->id)
			: document_add(document, BLOCK_FAILURE, TONE_BAD, "%s and %lld more are not measured",
				  bench_case->id, count - 1);
		block->cause = xstrdup(bench_case->failure);
		block->output = bench_case->output;
		json_object_del(counts, bench_case->failure);
	}
	json_decref(counts);
}

static void add_skipped(struct document *document, const struct recount *recount)
{
	for (size_t i = 0; i < recount->rows.count; i++) {
		const struct bench_case *bench_case = recount->rows.items[i].bench_case;
		if (bench_case->benchmark->skip_reason)
			document_add(document, BLOCK_TEXT, TONE_NOTICE, "%s is skipped: %s", bench_case->id,
				bench_case->benchmark->skip_reason);
	}
}

static void add_summary(struct document *document, const struct recount *recount)
{
	struct strings totals = {0};
	for (enum status status = 0; status < STATUS_COUNT; status++)
		if (recount->totals[status])
			strings_take(&totals, xformat("%zu %s", recount->totals[status], status_names[status].text));
	if (recount->removed.count) {
		char *names = name_some(&recount->removed);
		document_add(document, BLOCK_TEXT, TONE_PLAIN, "Gone: %s.", names);
		free(names);
	}
	char *joined = strings_join(&totals, ", ");
	document_add(document, BLOCK_TEXT, TONE_PLAIN, "Counted %zu of %zu case%s in %.2f s. In all: %s.",
		recount->counted, recount->total, text_plural(recount->total), recount->seconds, joined);
	free(joined);
	strings_release(&totals);
}

void recount_render(const struct terminal *terminal, struct buffer *out, const struct recount *recount)
{
	struct document document = {0};
	add_heading(&document, recount);
	if (recount->problem) {
		document_add(&document, BLOCK_FAILURE, TONE_BAD, "No case has numbers until this is mended")->cause =
			xstrdup(recount->problem);
	} else {
		add_numbers(&document, recount);
		add_failures(&document, recount);
		add_skipped(&document, recount);
		add_summary(&document, recount);
	}
	for (size_t i = 0; i < recount->notes.count; i++)
		document_add(&document, BLOCK_TEXT, TONE_NOTICE, "%s", recount->notes.items[i]);
	buffer_add(out, "\n");
	terminal_render(terminal, out, &document);
	document_release(&document);
}

static void add_grown_function(struct document *document, const char *id, const struct function_change *change)
{
	struct buffer text = {0};
	char *place = function_place(change->newer);
	int64_t growth = MAX(change->self.instructions, change->inclusive.instructions);
	buffer_printf(&text, "%s grew most in %s%s%s:\n  +%s instructions, %" PRId64 " call%s", id, change->newer->name,
		*place ? ", " : "", place, metric_format(METRIC_INSTRUCTIONS, MAX(growth, 0)).text,
		change->newer->calls, text_plural((size_t)change->newer->calls));
	if (change->calls)
		buffer_printf(&text, " (was %" PRId64 ")", change->newer->calls - change->calls);
	document_add(document, BLOCK_TEXT, TONE_PLAIN, "%s", text.bytes);
	buffer_release(&text);
	free(place);
}

void recount_add_growth(
	struct document *document, const char *id, const struct call_profile *older, const struct call_profile *newer)
{
	struct profile_diff diff = profile_diff_make(older, newer, METRIC_INSTRUCTIONS);
	size_t first = 0;
	while (first < diff.changes.count &&
		(diff.changes.items[first].weight <= 0 || !diff.changes.items[first].newer))
		first++;
	if (first < diff.changes.count && diff.total.instructions > 0)
		add_grown_function(document, id, &diff.changes.items[first]);
	profile_diff_release(&diff);
}

void recount_render_json(struct buffer *out, const struct recount *recount)
{
	json_t *cases = json_array();
	for (size_t i = 0; i < recount->rows.count; i++) {
		json_t *described = json_case(recount->rows.items[i].bench_case);
		json_object_set_new(described, "previous", json_metrics(&recount->rows.items[i].previous));
		json_array_append_new(cases, described);
	}
	json_t *totals = json_object();
	for (enum status status = 0; status < STATUS_COUNT; status++)
		json_object_set_new(
			totals, status_names[status].key, json_integer((json_int_t)recount->totals[status]));
	json_t *line = json_pack("{si so so so so so so}", "version", LINE_VERSION, "changed",
		json_texts(&recount->changed), "problem", json_text(recount->problem), "cases", cases, "removed",
		json_texts(&recount->removed), "totals", totals, "notes", json_texts(&recount->notes));
	char *text = json_dumps(line, JSON_COMPACT);
	buffer_printf(out, "%s\n", text);
	free(text);
	json_decref(line);
}

void recount_release(struct recount *recount)
{
	strings_release(&recount->changed);
	strings_release(&recount->notes);
	free(recount->problem);
	free(recount->rows.items);
	strings_release(&recount->removed);
	*recount = (struct recount){0};
}
