#include "report/report.h"

#include "base/text.h"
#include "compare/verdict.h"
#include "report/change.h"

enum {
	MOST_POLICIES_SHOWN = 6
};

enum tone report_tone(enum status status)
{
	if (verdict_fails_run(status))
		return TONE_BAD;
	return status == STATUS_NEW ? TONE_NOTICE : TONE_GOOD;
}

static void add_verdict(const struct report *report, struct document *document)
{
	struct buffer counts = {0};
	for (enum status status = 0; status < STATUS_COUNT; status++) {
		size_t count = cases_count_status(report->cases, status);
		if (count)
			buffer_printf(&counts, "%s%zu %s", counts.length ? ", " : "", count, status_names[status].text);
	}
	bool passed = report->passed;
	document_add(document, BLOCK_HEADING, passed ? TONE_GOOD : TONE_BAD, "Benchmarks %s: %s",
		passed ? "passed" : "failed", counts.length ? counts.bytes : "no cases");
	buffer_release(&counts);
}

static void add_policies(const struct report *report, struct document *document)
{
	struct strings shown = {0};
	for (size_t i = 0; i < report->cases->count && shown.count <= MOST_POLICIES_SHOWN; i++) {
		const char *policy = report->suite->policies.items[report->cases->items[i]->benchmark->policy];
		if (!strings_contain(&shown, policy))
			strings_add(&shown, policy);
	}
	for (size_t i = 0; i < shown.count; i++)
		document_add(document, BLOCK_TEXT, TONE_PLAIN, "%s %s",
			i ? "                or:" : "Allowed difference:",
			i == MOST_POLICIES_SHOWN ? "others" : shown.items[i]);
	strings_release(&shown);
}

static void add_comparison(struct block *table, const struct bench_case *bench_case)
{
	const char *id = bench_case->id;
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++) {
		enum status status = verdict_of_metric(bench_case, metric);
		if (status == STATUS_NEW)
			continue;
		table_add_cell(table, TONE_PLAIN, "%s", id);
		table_add_cell(table, TONE_PLAIN, "%s", metric_names[metric]);
		table_add_cell(table, TONE_PLAIN, "%s", metric_format(metric, bench_case->expected.of[metric]).text);
		table_add_cell(table, TONE_PLAIN, "%s", metric_format(metric, bench_case->measured.of[metric]).text);
		table_add_cell(table, status == STATUS_UNCHANGED ? TONE_PLAIN : report_tone(status), "%s",
			change_text(bench_case, metric).text);
		table_add_cell(table, TONE_PLAIN, "%s", change_allowed_text(bench_case, metric).text);
		id = "";
	}
}

/* Returns false if no case has the status. */
static bool add_section(const struct report *report, struct document *document, enum status status, const char *title)
{
	if (!cases_count_status(report->cases, status))
		return false;
	document_add(document, BLOCK_HEADING, report_tone(status), "%s", title);
	return true;
}

static void add_comparisons(const struct report *report, struct document *document, enum status status)
{
	struct block *table = document_add_table(document, 2,
		(const char *[]){"Benchmark", "Metric", "Expected", "Measured", "Change", "Allowed", NULL});
	for (size_t i = 0; i < report->cases->count; i++)
		if (report->cases->items[i]->status == status)
			add_comparison(table, report->cases->items[i]);
}

static void add_slower(const struct report *report, struct document *document)
{
	if (!add_section(report, document, STATUS_SLOWER, "Slower than expected"))
		return;
	document_add(document, BLOCK_TEXT, TONE_PLAIN,
		"These benchmarks do more work than expected. Find out why before merging. "
		"If it is the price of a fix, accept the new numbers.");
	add_comparisons(report, document, STATUS_SLOWER);
}

static void add_faster(const struct report *report, struct document *document)
{
	if (!add_section(report, document, STATUS_FASTER, "Faster than expected"))
		return;
	document_add(document, BLOCK_TEXT, TONE_PLAIN,
		"These benchmarks do less work than expected. Accept the new numbers, or a later slowdown could hide "
		"behind the old ones.");
	add_comparisons(report, document, STATUS_FASTER);
}

static void add_details(struct document *document, const struct bench_case *bench_case)
{
	struct block *block = document_add(document, BLOCK_FAILURE, TONE_PLAIN, "%s", bench_case->id);
	block->cause = bench_case->failure;
	block->output = bench_case->output;
}

static void add_not_measured(const struct report *report, struct document *document)
{
	if (!add_section(report, document, STATUS_NOT_MEASURED, "Not measured"))
		return;
	for (size_t i = 0; i < report->cases->count; i++)
		if (report->cases->items[i]->failure)
			add_details(document, report->cases->items[i]);
}

static void add_measured_cells(struct block *table, const struct bench_case *bench_case)
{
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		table_add_cell(table, TONE_PLAIN, "%s",
			metrics_have(&bench_case->measured, metric)
				? metric_format(metric, bench_case->measured.of[metric]).text
				: "-");
}

static void add_new(const struct report *report, struct document *document)
{
	if (!add_section(report, document, STATUS_NEW, "New"))
		return;
	document_add(document, BLOCK_TEXT, TONE_PLAIN, "These benchmarks have no expected numbers yet.");
	struct block *table = document_add_table(
		document, 1, (const char *[]){"Benchmark", "Instructions", "Cycles", "Memory", NULL});
	for (size_t i = 0; i < report->cases->count; i++) {
		if (report->cases->items[i]->status != STATUS_NEW)
			continue;
		table_add_cell(table, TONE_PLAIN, "%s", report->cases->items[i]->id);
		add_measured_cells(table, report->cases->items[i]);
	}
}

static void add_all_cases(const struct report *report, struct document *document)
{
	document_add(document, BLOCK_HEADING, TONE_PLAIN, "All cases");
	struct block *table = document_add_table(
		document, 2, (const char *[]){"Benchmark", "Status", "Instructions", "Cycles", "Memory", NULL});
	for (size_t i = 0; i < report->cases->count; i++) {
		const struct bench_case *bench_case = report->cases->items[i];
		table_add_cell(table, TONE_PLAIN, "%s", bench_case->id);
		table_add_cell(table, report_tone(bench_case->status), "%s", status_names[bench_case->status].text);
		add_measured_cells(table, bench_case);
	}
}

static void add_outputs(const struct report *report, struct document *document)
{
	size_t before = document->count;
	for (size_t i = 0; i < report->cases->count; i++) {
		if (!report->cases->items[i]->output || report->cases->items[i]->failure)
			continue;
		if (document->count == before)
			document_add(document, BLOCK_HEADING, TONE_PLAIN, "Output");
		add_details(document, report->cases->items[i]);
	}
}

static void add_stale(const struct report *report, struct document *document)
{
	struct block *table = NULL;
	for (size_t i = 0; i < report->cases->count; i++) {
		const struct benchmark *benchmark = report->cases->items[i]->benchmark;
		if (!benchmark->stale.count || (i && report->cases->items[i - 1]->benchmark == benchmark))
			continue;
		if (!table) {
			document_add(document, BLOCK_HEADING, TONE_NOTICE, "Expected numbers without a data set");
			document_add(document, BLOCK_TEXT, TONE_PLAIN,
				"These data sets no longer exist. Accepting removes their #[ExpectedFor].");
			table = document_add_table(document, 1, (const char *[]){"Benchmark", NULL});
		}
		for (size_t j = 0; j < benchmark->stale.count; j++)
			table_add_cell(table, TONE_PLAIN, "%s", benchmark->stale.items[j]);
	}
}

/* The slower case that changed most, or else the first one with the status. */
static const struct bench_case *worst_case(const struct cases *cases, enum status status)
{
	const struct bench_case *worst = NULL;
	for (size_t i = 0; i < cases->count; i++)
		if (cases->items[i]->status == status &&
			(!worst || change_largest(cases->items[i]) > change_largest(worst)))
			worst = cases->items[i];
	return worst;
}

static void add_next_steps(const struct report *report, struct document *document)
{
	struct buffer commands = {0};
	for (enum status status = STATUS_SLOWER; status <= STATUS_NOT_MEASURED; status++) {
		const struct bench_case *worst = worst_case(report->cases, status);
		if (!worst)
			continue;
		buffer_printf(&commands, "%s --filter=", report->rerun);
		text_quote_for_shell(&commands, worst->id);
		buffer_add(&commands, "\n");
	}
	if (commands.length) {
		document_add(document, BLOCK_HEADING, TONE_PLAIN, "Reproduce locally");
		document_add(document, BLOCK_COMMANDS, TONE_PLAIN, "%s", commands.bytes);
	}
	buffer_release(&commands);
	if (report->accept &&
		(worst_case(report->cases, STATUS_SLOWER) || worst_case(report->cases, STATUS_FASTER) ||
			worst_case(report->cases, STATUS_NEW))) {
		document_add(document, BLOCK_HEADING, TONE_PLAIN, "Accept the new numbers");
		document_add(document, BLOCK_COMMANDS, TONE_PLAIN, "%s", report->accept);
	}
}

void report_compose(const struct report *report, struct document *document)
{
	add_verdict(report, document);
	add_policies(report, document);
	add_slower(report, document);
	add_not_measured(report, document);
	add_faster(report, document);
	add_new(report, document);
	add_stale(report, document);
	add_outputs(report, document);
	if (report->shows_table)
		add_all_cases(report, document);
	add_next_steps(report, document);
}
