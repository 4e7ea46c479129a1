#include "report/timing_comparisons.h"

#include <inttypes.h>

#include "base/text.h"
#include "report/report.h"
#include "report/timing_text.h"

static bool has_both_times(const struct timing_comparison *comparison)
{
	return comparison->before && comparison->after && comparison->before->samples.count &&
		comparison->after->samples.count;
}

static struct block *add_table(struct document *document, const struct timing_report *report)
{
	bool is_within = report->comparisons->kind == COMPARED_WITHIN_GROUPS;
	const char *all[] = {"Benchmark", is_within ? "First" : "Was", is_within ? "This" : "Now",
		is_within ? "Ratio" : NULL, "Change", "Interval, %", "p", report->shows_raw_p ? "Raw p" : NULL,
		"Verdict"};
	const char *titles[COUNT_OF(all) + 1] = {0};
	for (size_t i = 0, count = 0; i < COUNT_OF(all); i++)
		if (all[i])
			titles[count++] = all[i];
	struct block *table = document_add_table(document, 1, titles);
	table->kind = BLOCK_CASE_TABLE;
	return table;
}

static void add_row(struct block *table, const struct timing_report *report, const struct timing_comparison *comparison)
{
	struct compared_times times = compared_times_text(comparison);
	bool has_ratio = comparison->has_ratio;
	enum status status = comparison->status;
	enum tone tone = status == STATUS_SLOWER || status == STATUS_FASTER ? report_tone(status) : TONE_PLAIN;
	table_add_cell(table, TONE_PLAIN, comparison->after->id);
	table_add_cell(table, TONE_PLAIN, times.before.text);
	table_add_cell(table, TONE_PLAIN, times.after.text);
	if (report->comparisons->kind == COMPARED_WITHIN_GROUPS)
		table_add_cell(table, TONE_PLAIN,
			has_ratio ? number_format("×", comparison->ratio, comparison->ratio < 0.1 ? 3 : 2, "").text
				  : "-");
	table_add_cell(table, tone, has_ratio ? ratio_change_text(comparison->ratio).text : "-");
	table_add_cell(table, TONE_PLAIN, has_ratio ? interval_text(comparison).text : "-");
	table_add_cell(table, TONE_PLAIN, has_ratio ? p_text(comparison->p).text : "-");
	if (report->shows_raw_p)
		table_add_cell(table, TONE_PLAIN, has_ratio ? p_text(comparison->raw_p).text : "-");
	table_add_cell(table, tone, status == STATUS_SKIPPED ? "none" : status_names[status].text);
}

/* Within groups, each first case gets a table. */
static void add_tables(struct document *document, const struct timing_report *report, size_t most)
{
	const struct timing_comparisons *comparisons = report->comparisons;
	const struct timing *first = NULL;
	struct block *table = NULL;
	size_t count = 0;
	for (size_t i = 0; i < comparisons->count; i++) {
		const struct timing_comparison *comparison = &comparisons->items[i];
		if (!has_both_times(comparison) || count++ >= most)
			continue;
		if (comparisons->kind == COMPARED_WITHIN_GROUPS && comparison->before != first) {
			first = comparison->before;
			document_add(document, BLOCK_TEXT, TONE_PLAIN, "Against %s:", first->id);
			table = NULL;
		}
		table = table ? table : add_table(document, report);
		add_row(table, report, comparison);
	}
	document_add_rest(document, count, most);
}

static void add_method(struct document *document, const struct timing_comparisons *comparisons)
{
	size_t tested = 0;
	for (size_t i = 0; i < comparisons->count; i++)
		tested += comparisons->items[i].has_ratio;
	struct buffer text = {0};
	buffer_printf(&text, "%zu comparison%s%s", tested, text_plural(tested), tested > 1 ? ", Holm-corrected" : "");
	if (comparisons->rounds)
		buffer_printf(&text, "; %u round%s, %u process%s, seed %" PRIu64, comparisons->rounds,
			text_plural(comparisons->rounds), comparisons->processes,
			comparisons->processes == 1 ? "" : "es", comparisons->seed);
	document_add(document, BLOCK_TEXT, TONE_PLAIN, "%s.", text.bytes);
	buffer_release(&text);
	if (comparisons->gives_no_verdicts)
		return;
	document_add(document, BLOCK_TEXT, TONE_PLAIN, "A verdict needs p below %g and a change above %g %%.",
		comparisons->alpha, 100 * comparisons->threshold);
	if (comparisons->failing_ratio > 0)
		document_add(document, BLOCK_TEXT, TONE_PLAIN,
			"A case that is slower by more than %g %% fails the run.",
			100 * (comparisons->failing_ratio - 1));
}

/* NULL if there is nothing to add to the rows. The caller frees it. */
static char *why_not_compared(const struct timing_comparisons *comparisons, const struct timing_comparison *comparison)
{
	const struct timing *before = comparison->before, *after = comparison->after;
	const char *other = comparisons->before_name ? comparisons->before_name : "its group";
	if (!after)
		return xformat("%s: only in %s", before->id, other);
	if (!before)
		return xformat("%s: not in %s", after->id, other);
	if (before->samples.count || !after->samples.count)
		return NULL;
	const char *cause = before->failure ? before->failure : before->skip_reason;
	if (!comparisons->before_name)
		return xformat("%s: the first of its group is %s", after->id, status_names[timing_status(before)].text);
	return xformat("%s: %s in %s: %.*s", after->id, status_names[timing_status(before)].text, other,
		cause ? (int)strcspn(cause, "\n") : 0, cause ? cause : "");
}

static void add_uncompared(struct document *document, const struct timing_comparisons *comparisons, size_t most)
{
	struct strings lines = {0};
	for (size_t i = 0; i < comparisons->count; i++) {
		char *line = why_not_compared(comparisons, &comparisons->items[i]);
		if (line)
			strings_take(&lines, line);
	}
	document_add_sentences(document, TONE_NOTICE, "Not compared", &lines, most);
	strings_release(&lines);
}

void timing_comparisons_add(struct document *document, const struct timing_report *report, size_t most)
{
	const struct timing_comparisons *comparisons = report->comparisons;
	if (comparisons->before_name)
		document_add(document, BLOCK_HEADING, TONE_PLAIN, "Compared with %s", comparisons->before_name);
	else
		document_add(document, BLOCK_HEADING, TONE_PLAIN, "Compared within groups");
	add_tables(document, report, most);
	add_method(document, comparisons);
	add_uncompared(document, comparisons, most);
	document_add_sentences(document, TONE_NOTICE, "About the comparison", &comparisons->warnings, most);
}
