#include "report/csv.h"

#include <inttypes.h>

#include "base/text.h"
#include "report/timing_text.h"

/* A spreadsheet takes a field that starts with one of these for a formula, unless an apostrophe comes first. */
static const char FORMULA_STARTS[] = "=+-@";

void csv_add_text(struct buffer *out, const char *text)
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

static void add_row(struct buffer *out, const char *status, const struct bench_case *bench_case, const char *cause)
{
	csv_add_text(out, bench_case->id);
	buffer_printf(out, ",%s,", status);
	add_numbers(out, &bench_case->measured);
	add_numbers(out, &bench_case->expected);
	csv_add_text(out, cause);
	buffer_add(out, "\n");
}

void csv_render(struct buffer *out, const struct report *report)
{
	buffer_add(out,
		"id,status,instructions,cycles,memory,expected_instructions,expected_cycles,expected_memory,cause\n");
	for (size_t i = 0; i < report->cases->count; i++) {
		const struct bench_case *bench_case = report->cases->items[i];
		add_row(out, status_names[bench_case->status].key, bench_case,
			bench_case->failure ? bench_case->failure : bench_case->benchmark->skip_reason);
	}
	for (size_t i = 0; i < report->problems.count; i++)
		add_row(out, "problem", &(struct bench_case){0}, report->problems.items[i]);
}

static void add_time_row(struct buffer *out, const struct timed_case *timed)
{
	const struct timing *timing = timed->timing;
	const struct summary *summary = &timed->summary;
	const struct timing_comparison *comparison = timed->comparison;
	csv_add_text(out, timing->id);
	buffer_printf(out, ",%s,", status_names[timed->status].key);
	if (summary->count)
		buffer_printf(out, "%.3f,%.3f,%.3f,%" PRId64 ",%zu,%" PRId64 ",%" PRId64 ",%.0f,", summary->median,
			summary->mad, summary->minimum, summary_memory(timing), summary->count, timing->calls,
			timing->collections, timing->collection_time);
	else
		buffer_add(out, ",,,,,,,,");
	char *marks = timing_marks(timing, summary);
	csv_add_text(out, *marks ? marks : NULL);
	free(marks);
	buffer_add(out, ",");
	if (comparison && comparison->before && comparison->before->samples.count)
		buffer_printf(out, "%.3f", summary_of_timing(comparison->before, TUKEY_FENCES).median);
	if (comparison && comparison->has_ratio)
		buffer_printf(out, ",%.6g,%.6g,%.6g,%.6g,", comparison->ratio, comparison->low, comparison->high,
			comparison->p);
	else
		buffer_add(out, ",,,,,");
	char *assertions = strings_join(&timing->failed_assertions, " ");
	csv_add_text(out, timed->cause ? timed->cause : *assertions ? assertions : NULL);
	free(assertions);
	buffer_add(out, "\n");
}

void csv_render_times(struct buffer *out, const struct timing_report *report)
{
	buffer_add(out,
		"id,status,median_ns,mad_ns,min_ns,memory,samples,calls,collections,collection_ns,marks,"
		"expected_median_ns,ratio,ratio_low,ratio_high,p,cause\n");
	for (size_t i = 0; i < report->cases.count; i++)
		add_time_row(out, &report->cases.items[i]);
	for (size_t i = 0; i < report->problems.count; i++) {
		buffer_add(out, ",problem,,,,,,,,,,,,,,,");
		csv_add_text(out, report->problems.items[i]);
		buffer_add(out, "\n");
	}
}
