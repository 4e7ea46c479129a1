#include "report/series.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/text.h"
#include "report/json.h"

enum {
	LONGEST_BENCHER_NAME = 1024,
	HASH_DIGITS = 16
};

/* Two long IDs may differ only in the part that is cut off, so a hash of the whole takes its place. */
static char *bencher_name(const char *id)
{
	struct buffer name = {0};
	buffer_add(&name, id);
	if (name.length > LONGEST_BENCHER_NAME) {
		text_shorten(&name, LONGEST_BENCHER_NAME - HASH_DIGITS);
		buffer_printf(&name, "%0*" PRIx64, HASH_DIGITS, hash_text(HASH_START, id));
	}
	return buffer_detach(&name);
}

static json_t *bencher_measures(const struct metrics *measured)
{
	json_t *measures = json_object();
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (metrics_have(measured, metric))
			json_object_set_new(measures, metric_names[metric],
				json_pack("{sI}", "value", (json_int_t)measured->of[metric]));
	return measures;
}

void series_render_bencher(struct buffer *out, const struct report *report)
{
	json_t *benchmarks = json_object();
	for (size_t i = 0; i < report->cases->count; i++) {
		const struct bench_case *bench_case = report->cases->items[i];
		if (!bench_case->measured.present)
			continue;
		char *name = bencher_name(bench_case->id);
		json_object_set_new(benchmarks, name, bencher_measures(&bench_case->measured));
		free(name);
	}
	json_append(out, benchmarks);
}

static json_t *github_entry(const struct bench_case *bench_case, enum metric metric)
{
	return json_pack("{so ss sI}", "name", json_sprintf("%s (%s)", bench_case->id, metric_names[metric]), "unit",
		metric == METRIC_MEMORY ? "bytes" : metric_names[metric], "value",
		(json_int_t)bench_case->measured.of[metric]);
}

void series_render_github(struct buffer *out, const struct report *report)
{
	json_t *entries = json_array();
	for (size_t i = 0; i < report->cases->count; i++)
		for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
			if (metrics_have(&report->cases->items[i]->measured, metric))
				json_array_append_new(entries, github_entry(report->cases->items[i], metric));
	json_append(out, entries);
}

/* "latency" is Bencher's own measure for nanoseconds. */
void series_render_bencher_times(struct buffer *out, const struct timing_report *report)
{
	json_t *benchmarks = json_object();
	for (size_t i = 0; i < report->cases.count; i++) {
		const struct timed_case *timed = &report->cases.items[i];
		const struct summary *summary = &timed->summary;
		if (!summary->count)
			continue;
		char *name = bencher_name(timed->timing->id);
		json_object_set_new(benchmarks, name,
			json_pack("{s{sf sf sf}}", "latency", "value", summary->median, "lower_value",
				summary->lower_quartile, "upper_value", summary->upper_quartile));
		free(name);
	}
	json_append(out, benchmarks);
}

/* Always in nanoseconds: the action compares and plots values without a look at their units. */
void series_render_github_times(struct buffer *out, const struct timing_report *report)
{
	json_t *entries = json_array();
	for (size_t i = 0; i < report->cases.count; i++) {
		const struct timed_case *timed = &report->cases.items[i];
		if (timed->summary.count)
			json_array_append_new(entries,
				json_pack("{so ss sf so}", "name", json_sprintf("%s (time)", timed->timing->id), "unit",
					"ns", "value", timed->summary.median, "range",
					json_sprintf("± %.3f", timed->summary.mad)));
	}
	json_append(out, entries);
}
