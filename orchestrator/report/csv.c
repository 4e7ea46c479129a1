#include "report/csv.h"

#include <inttypes.h>

#include "base/text.h"

/* A spreadsheet takes a field that starts with one of these for a formula, unless an apostrophe comes first. */
static const char FORMULA_STARTS[] = "=+-@";

static void add_text(struct buffer *out, const char *text)
{
	if (!text)
		return;
	char *line = text_escaped(text, TEXT_LINE);
	buffer_add(out, strspn(line + strspn(line, " "), FORMULA_STARTS) ? "\"'" : "\"");
	for (const char *at = line; *at; at++)
		buffer_repeat(out, *at, *at == '"' ? 2 : 1);
	buffer_add(out, "\"");
	free(line);
}

static void add_numbers(struct buffer *out, const struct metrics *metrics)
{
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++) {
		if (metrics_have(metrics, metric))
			buffer_printf(out, "%" PRId64, metrics->of[metric]);
		buffer_add(out, ",");
	}
}

static void add_row(struct buffer *out, const char *status, const struct bench_case *bench_case)
{
	add_text(out, bench_case->id);
	buffer_printf(out, ",%s,", status);
	add_numbers(out, &bench_case->measured);
	add_numbers(out, &bench_case->expected);
	add_text(out, bench_case->failure);
	buffer_add(out, "\n");
}

void csv_render(struct buffer *out, const struct report *report)
{
	buffer_add(out,
		"id,status,instructions,cycles,memory,expected_instructions,expected_cycles,expected_memory,cause\n");
	for (size_t i = 0; i < report->cases->count; i++)
		add_row(out, status_names[report->cases->items[i]->status].key, report->cases->items[i]);
	for (size_t i = 0; i < report->problems.count; i++)
		add_row(out, "problem", &(struct bench_case){.failure = report->problems.items[i]});
}
