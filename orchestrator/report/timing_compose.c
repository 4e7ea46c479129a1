#include "report/timing_compose.h"

#include <math.h>

#include "report/timing_comparisons.h"
#include "report/timing_detail.h"
#include "report/timing_text.h"
#include "statistics/scaling.h"

static void add_verdict(struct document *document, const struct timing_report *report)
{
	size_t counts[STATUS_COUNT] = {0}, asserted = 0;
	for (size_t i = 0; i < report->cases.count; i++) {
		counts[report->cases.items[i].status]++;
		asserted += report->cases.items[i].timing->failed_assertions.count > 0;
	}
	bool has_earlier_side = report->comparisons && report->comparisons->kind != COMPARED_WITHIN_GROUPS;
	struct strings parts = {0};
	for (enum status status = 0; status < STATUS_COUNT; status++)
		if (counts[status])
			strings_take(&parts,
				xformat("%zu %s", counts[status],
					status == STATUS_NEW && !has_earlier_side ? "timed"
										  : status_names[status].text));
	if (asserted)
		strings_take(&parts, xformat("%zu failing an assertion", asserted));
	char *text = strings_join(&parts, ", ");
	bool passed = timing_report_passes(report);
	document_add(document, BLOCK_HEADING, passed ? TONE_GOOD : TONE_BAD, "Timing %s: %s",
		passed ? "done" : "failed", *text ? text : "no cases");
	free(text);
	strings_release(&parts);
}

static char *describe_scaling(const struct scaling *scaling)
{
	struct buffer out = {0};
	const struct scaling_point *points = scaling->points.items;
	double exponent = scaling->law.exponent;
	buffer_printf(&out, *scaling->fixed ? "%s (%s)" : "%s%s", scaling->benchmark, scaling->fixed);
	buffer_printf(&out, " grows as %s^%s from %.10g to %.10g", scaling->parameter,
		number_format(exponent <= -0.005 ? "-" : "", fabs(exponent), 2, "").text, points[0].size,
		points[scaling->points.count - 1].size);
	/* A line goes through any two points. */
	if (scaling->points.count > 2)
		buffer_printf(&out, ", R² %.3f", scaling->law.determination);
	return buffer_detach(&out);
}

static void add_scaling(struct document *document, const struct timing_report *report, size_t most)
{
	struct scalings scalings = scalings_find(&report->run->timings);
	struct strings lines = {0};
	for (size_t i = 0; i < scalings.count; i++)
		strings_take(&lines, describe_scaling(&scalings.items[i]));
	if (!lines.count)
		strings_add(&lines, "No benchmark has times for two values above 0 of a numeric parameter.");
	document_add_sentences(document, TONE_PLAIN, "Scaling", &lines, most);
	strings_release(&lines);
	scalings_release(&scalings);
}

/* They are known only once all cases are timed. */
static void add_assertions(struct document *document, const struct timing_report *report, size_t most)
{
	struct strings lines = {0};
	for (size_t i = 0; i < report->cases.count; i++) {
		const struct timing *timing = report->cases.items[i].timing;
		for (size_t j = 0; j < timing->failed_assertions.count; j++)
			strings_take(&lines, xformat("%s: %s", timing->id, timing->failed_assertions.items[j]));
	}
	document_add_sentences(document, TONE_BAD, "Failed assertions", &lines, most);
	strings_release(&lines);
}

static void add_conclusions(struct document *document, const struct timing_report *report, size_t most)
{
	if (report->shows_scaling)
		add_scaling(document, report, most);
	if (report->comparisons)
		timing_comparisons_add(document, report, most);
	add_assertions(document, report, most);
	document_add_sentences(document, TONE_NOTICE, "Notices", &report->notices, most);
	document_add_sentences(document, TONE_BAD, "Problems", &report->problems, most);
}

void timing_compose_ending(struct document *document, const struct timing_report *report)
{
	add_conclusions(document, report, SIZE_MAX);
	if (!report->is_terse || !timing_report_passes(report))
		add_verdict(document, report);
}

static void add_times(struct block *table, const char *name, const struct summary *summary)
{
	table_add_cell(table, TONE_PLAIN, name);
	table_add_cell(table, TONE_PLAIN, time_text(summary->median).text);
	table_add_cell(table, TONE_PLAIN, summary->count > 1 ? share_text(summary->spread).text : "-");
	table_add_cell(table, TONE_PLAIN, time_text(summary->minimum).text);
}

static void add_row(struct block *table, const struct timed_case *timed)
{
	const struct timing *timing = timed->timing;
	char *marks = timing_marks(timing, &timed->summary);
	add_times(table, timing->id, &timed->summary);
	table_add_cell(table, TONE_PLAIN, metric_format(METRIC_MEMORY, summary_memory(timing)).text);
	table_add_cell(table, TONE_PLAIN, collections_text(timing).text);
	table_add_cell(table, TONE_PLAIN, timing->collections ? collection_time_text(timing).text : "-");
	table_add_cell(table, TONE_PLAIN, marks);
	free(marks);
	for (size_t i = 0; i < timing->steps.count; i++) {
		const struct timed_step *step = &timing->steps.items[i];
		struct summary summary = summary_of(step->real.items, step->real.count, TUKEY_FENCES);
		char *name = timing_step_name(timing, i);
		add_times(table, name, &summary);
		while (table->cells.count % table->columns)
			table_add_cell(table, TONE_PLAIN, "");
		free(name);
	}
}

static void add_table(struct document *document, const struct timing_report *report, size_t most)
{
	struct block *table = NULL;
	size_t count = 0;
	for (size_t i = 0; i < report->cases.count; i++) {
		if (!report->cases.items[i].summary.count || count++ >= most)
			continue;
		if (!table) {
			document_add(document, BLOCK_HEADING, TONE_PLAIN, "Times");
			table = document_add_table(document, 1,
				(const char *[]){"Benchmark", "Median", "±MAD", "Min", "Memory", "GC/1k",
					"GC time/call", "Marks", NULL});
		}
		add_row(table, &report->cases.items[i]);
	}
	document_add_rest(document, count, most);
}

/* A block for each timing with this status of its own that has something to say. */
static void add_blocks(struct document *document, const struct timing_report *report, enum status status,
	const char *heading, size_t most)
{
	size_t count = 0;
	for (size_t i = 0; i < report->cases.count; i++) {
		const struct timed_case *timed = &report->cases.items[i];
		const struct timing *timing = timed->timing;
		bool is_measured = status == STATUS_NEW;
		if (timing_status(timing) != status || (is_measured && !report->shows_detail && !timing->output) ||
			count++ >= most)
			continue;
		if (count == 1)
			document_add(document, BLOCK_HEADING, TONE_PLAIN, "%s", heading);
		struct block *block = document_add(document, BLOCK_FAILURE, TONE_PLAIN, "%s", timing->id);
		block->output = timing->output;
		if (is_measured && report->shows_detail)
			block->cause = timing_detail(timing, report->outlier_range);
		else if (!is_measured && timed->cause)
			block->cause = xstrdup(timed->cause);
	}
	document_add_rest(document, count, most);
}

static void compose_whole(struct document *document, const void *subject, struct room room)
{
	const struct timing_report *report = subject;
	struct strings facts = {0}, warnings = {0};
	timed_run_describe(report->run, &facts);
	timing_report_warnings(report->run, &warnings);
	add_verdict(document, report);
	document_add_list(document, &facts);
	document_add_sentences(document, TONE_NOTICE, "Warnings", &warnings, SIZE_MAX);
	add_blocks(document, report, STATUS_NOT_MEASURED, "Not measured", room.cases);
	add_conclusions(document, report, room.cases);
	add_table(document, report, room.cases);
	add_blocks(document, report, STATUS_SKIPPED, "Skipped", room.cases);
	add_blocks(document, report, STATUS_NEW, "Details", room.cases);
	strings_release(&warnings);
	strings_release(&facts);
}

struct composer composer_of_times(const struct timing_report *report)
{
	return (struct composer){compose_whole, report};
}
