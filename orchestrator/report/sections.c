#include "report/sections.h"

#include "compare/verdict.h"
#include "report/change.h"
#include "report/explanations.h"

struct section {
	const char *heading;
	enum tone tone;
	const char *text; /* or NULL */
	bool (*takes)(const struct bench_case *bench_case);
	void (*add_cases)(struct document *document, const struct cases *cases);
	const char *text_against; /* in place of the text, before the commit that is compared with; or NULL */
};

static void add_comparison(struct block *table, const struct bench_case *bench_case)
{
	const char *id = bench_case->id;
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++) {
		enum status status = verdict_of_metric(bench_case, metric);
		if (status == STATUS_NEW)
			continue;
		table_add_cell(table, TONE_PLAIN, id);
		table_add_cell(table, TONE_PLAIN, metric_names[metric]);
		table_add_cell(table, TONE_PLAIN, metric_format(metric, bench_case->expected.of[metric]).text);
		table_add_cell(table, TONE_PLAIN, metric_format(metric, bench_case->measured.of[metric]).text);
		table_add_cell(table, status == STATUS_UNCHANGED ? TONE_PLAIN : report_tone(status),
			change_text(bench_case, metric).text);
		table_add_cell(table, TONE_PLAIN, change_allowed_text(bench_case, metric).text);
		id = "";
	}
}

static void add_comparisons(struct document *document, const struct cases *cases)
{
	struct block *table = document_add_table(document, 2,
		(const char *[]){"Benchmark", "Metric", "Expected", "Measured", "Change", "Allowed", NULL});
	for (size_t i = 0; i < cases->count; i++)
		add_comparison(table, cases->items[i]);
}

static void add_details(struct document *document, const struct cases *cases)
{
	for (size_t i = 0; i < cases->count; i++) {
		struct block *block = document_add(document, BLOCK_FAILURE, TONE_PLAIN, "%s", cases->items[i]->id);
		block->cause = cases->items[i]->failure ? xstrdup(cases->items[i]->failure) : NULL;
		block->output = cases->items[i]->output;
	}
}

static void add_measured_cells(struct block *table, const struct bench_case *bench_case)
{
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		table_add_cell(table, TONE_PLAIN,
			metrics_have(&bench_case->measured, metric)
				? metric_format(metric, bench_case->measured.of[metric]).text
				: "-");
}

static void add_numbers(struct document *document, const struct cases *cases)
{
	struct block *table = document_add_table(
		document, 1, (const char *[]){"Benchmark", "Instructions", "Cycles", "Memory", NULL});
	for (size_t i = 0; i < cases->count; i++) {
		table_add_cell(table, TONE_PLAIN, cases->items[i]->id);
		add_measured_cells(table, cases->items[i]);
	}
}

static void add_statuses(struct document *document, const struct cases *cases)
{
	struct block *table = document_add_table(
		document, 2, (const char *[]){"Benchmark", "Status", "Instructions", "Cycles", "Memory", NULL});
	for (size_t i = 0; i < cases->count; i++) {
		const struct bench_case *bench_case = cases->items[i];
		table_add_cell(table, TONE_PLAIN, bench_case->id);
		table_add_cell(table, report_tone(bench_case->status), status_names[bench_case->status].text);
		add_measured_cells(table, bench_case);
	}
}

static void add_reasons(struct document *document, const struct cases *cases)
{
	struct block *table = document_add_table(document, 2, (const char *[]){"Benchmark", "Reason", NULL});
	for (size_t i = 0; i < cases->count; i++) {
		table_add_cell(table, TONE_PLAIN, cases->items[i]->id);
		table_add_cell(table, TONE_PLAIN, cases->items[i]->benchmark->skip_reason);
	}
}

static bool is_slower(const struct bench_case *bench_case)
{
	return bench_case->status == STATUS_SLOWER && !bench_case->benchmark->complexity;
}

static bool outgrows_preset(const struct bench_case *bench_case)
{
	return bench_case->benchmark->complexity && verdict_can_be_accepted(bench_case);
}

static bool is_not_measured(const struct bench_case *bench_case)
{
	return bench_case->status == STATUS_NOT_MEASURED;
}

static bool is_faster(const struct bench_case *bench_case)
{
	return bench_case->status == STATUS_FASTER;
}

static bool is_new(const struct bench_case *bench_case)
{
	return bench_case->status == STATUS_NEW;
}

static bool has_skip_reason(const struct bench_case *bench_case)
{
	return bench_case->benchmark->skip_reason;
}

static bool has_output(const struct bench_case *bench_case)
{
	return bench_case->output && !is_not_measured(bench_case);
}

static bool is_any(const struct bench_case *bench_case)
{
	return true;
}

#define MORE_WORK \
	"These benchmarks do more work than expected. Find out why before merging. If it is the price of a fix, "

static const char SLOWER[] = "Slower than expected";

static const struct section slower_sections[] = {
	{SLOWER, TONE_BAD, MORE_WORK "accept the new numbers.", is_slower, add_comparisons,
		"These benchmarks do more work than at"},
	{SLOWER, TONE_BAD, MORE_WORK "accept the new complexity class.", outgrows_preset, add_comparisons, NULL},
	{SLOWER, TONE_BAD, MORE_WORK "change the formula of their #[Complexity].", verdict_outgrows_own_formula,
		add_comparisons, NULL},
};

static const struct section sections[] = {
	{"Not measured", TONE_BAD, NULL, is_not_measured, add_details, NULL},
	{"Faster than expected", TONE_GOOD,
		"These benchmarks do less work than expected. Accept the new numbers, or a later slowdown could hide "
		"behind the old ones.",
		is_faster, add_comparisons, "These benchmarks do less work than at"},
	{"New", TONE_NOTICE, "These benchmarks have no expected numbers yet.", is_new, add_numbers,
		"These benchmarks need a class, function, method or constant that is missing at"},
	{"Skipped", TONE_NOTICE, NULL, has_skip_reason, add_reasons, NULL},
	{"Output", TONE_PLAIN, NULL, has_output, add_details, NULL},
};

static const struct section all_cases = {"All cases", TONE_PLAIN, NULL, is_any, add_statuses, NULL};

/* `heading` is the one that was added last. Sections that share it stand under it together. */
static void add_section(struct document *document, const struct section *section, const struct report *report,
	size_t most, const char **heading)
{
	const struct cases *cases = report->cases;
	struct cases listed = {0};
	size_t total = 0;
	for (size_t i = 0; i < cases->count; i++)
		if (section->takes(cases->items[i]) && total++ < most)
			APPEND(listed, cases->items[i]);
	if (!total)
		return;
	if (*heading != section->heading)
		document_add(document, BLOCK_HEADING, section->tone, "%s", section->heading);
	*heading = section->heading;
	if (report->against && section->text_against)
		document_add(document, BLOCK_TEXT, TONE_PLAIN, "%s %s.", section->text_against, report->against);
	else if (section->text)
		document_add(document, BLOCK_TEXT, TONE_PLAIN, "%s", section->text);
	section->add_cases(document, &listed);
	document_add_rest(document, total, most);
	cases_release(&listed);
}

static void add_stale(struct document *document, const struct report *report, size_t most)
{
	struct strings ids = {0};
	report_stale(report, &ids);
	if (!ids.count)
		return;
	document_add(document, BLOCK_HEADING, TONE_NOTICE, "Expected numbers without a data set");
	document_add(document, BLOCK_TEXT, TONE_PLAIN,
		"These data sets no longer exist. Accepting removes their #[ExpectedFor].");
	struct block *table = document_add_table(document, 1, (const char *[]){"Benchmark", NULL});
	for (size_t i = 0; i < ids.count && i < most; i++)
		table_add_cell(table, TONE_PLAIN, ids.items[i]);
	document_add_rest(document, ids.count, most);
	strings_release(&ids);
}

static void add_waiting(struct document *document, const struct cases *cases, size_t most)
{
	struct block *table = NULL;
	size_t count = 0;
	for (size_t i = 0; i < cases->count; i++) {
		const struct bench_case *bench_case = cases->items[i];
		if (bench_case->waiting_percent <= 50 || bench_case->failure || count++ >= most)
			continue;
		if (!table) {
			document_add(document, BLOCK_HEADING, TONE_NOTICE, "Mostly waiting");
			document_add(document, BLOCK_TEXT, TONE_PLAIN,
				"Run natively, these spend most of their time waiting. That is not counted, so their numbers say little.");
			table = document_add_table(
				document, 1, (const char *[]){"Benchmark", "Waiting", "System calls", NULL});
		}
		char text[32];
		table_add_cell(table, TONE_PLAIN, bench_case->id);
		snprintf(text, sizeof text, "%d %%", bench_case->waiting_percent);
		table_add_cell(table, TONE_PLAIN, text);
		table_add_cell(table, TONE_PLAIN, metric_format(METRIC_INSTRUCTIONS, bench_case->system_calls).text);
	}
	document_add_rest(document, count, most);
}

void sections_add(struct document *document, const struct report *report, size_t most)
{
	const char *heading = NULL;
	for (size_t i = 0; i < COUNT_OF(slower_sections); i++)
		add_section(document, &slower_sections[i], report, most, &heading);
	explanations_add(document, report, most);
	for (size_t i = 0; i < COUNT_OF(sections); i++)
		add_section(document, &sections[i], report, most, &heading);
	add_stale(document, report, most);
	add_waiting(document, report->cases, most);
	if (report->shows_table)
		add_section(document, &all_cases, report, most, &heading);
}

void sections_add_unjudged(struct document *document, const struct report *report)
{
	const char *heading = NULL;
	add_numbers(document, report->cases);
	for (size_t i = 0; i < COUNT_OF(sections); i++)
		if (sections[i].takes != is_new)
			add_section(document, &sections[i], report, SIZE_MAX, &heading);
	add_waiting(document, report->cases, SIZE_MAX);
}
