/* A timed run that is accepted can be shown in every format, and has the same samples when it is written and read
 * again. */
#include "fuzz.h"
#include "history/kept.h"
#include "json_mutator.h"
#include "report/csv.h"
#include "report/gitlab.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "report/series.h"
#include "report/timing_json.h"
#include "report/timing_rows.h"
#include "results/timing_file.h"

static bool parse(struct timed_run *run, const struct buffer *text)
{
	struct error error = {0};
	return fuzz_outcome(timing_file_parse(run, text, &error), &error);
}

static void check_round_trip(const struct timed_run *run, const struct timing_report *report)
{
	struct buffer text = {0};
	struct timed_run twin = {0};
	timing_json_render(&text, report);
	REQUIRE(parse(&twin, &text) && twin.timings.count == run->timings.count &&
		json_equal(twin.machine, run->machine));
	for (size_t i = 0; i < run->timings.count; i++) {
		const struct timing *first = run->timings.items[i], *again = twin.timings.items[i];
		REQUIRE(strcmp(first->id, again->id) == 0 && timing_status(first) == timing_status(again));
		REQUIRE(first->samples.count == again->samples.count && first->steps.count == again->steps.count);
		REQUIRE(!first->samples.count == (first->failure || first->skip_reason));
		for (size_t j = 0; j < first->samples.count; j++)
			REQUIRE(first->samples.items[j].real == again->samples.items[j].real &&
				first->samples.items[j].process < first->processes);
	}
	timed_run_release(&twin);
	buffer_release(&text);
}

static void check_accepted(const struct timed_run *run)
{
	static void (*const renderers[])(struct buffer *, const struct timing_report *) = {timing_rows_render_whole,
		markdown_render_times, junit_render_times, gitlab_render_times, csv_render_times,
		series_render_bencher_times, series_render_github_times};
	struct timing_report report = {
		.run = run, .outlier_range = run->timings.count % 2 * 0.5, .shows_detail = true, .shows_scaling = true};
	timing_report_judge(&report);
	for (size_t i = 0; i < COUNT_OF(renderers); i++) {
		struct buffer out = {0};
		renderers[i](&out, &report);
		REQUIRE(out.length && strlen(out.bytes) == out.length && !strchr(out.bytes, '\033'));
		buffer_release(&out);
	}
	check_round_trip(run, &report);
	timing_report_release(&report);
}

static void check_import(const struct timed_run *run)
{
	struct piece piece = {0};
	struct error error = {0};
	if (fuzz_outcome(piece_of_times(&piece, run, 1, &error), &error))
		REQUIRE(piece.source && !run_facts_flaw(&piece.record.facts));
	piece_release(&piece);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct buffer text = {0};
	struct timed_run run = {0};
	buffer_append(&text, (const char *)bytes, length);
	if (parse(&run, &text)) {
		check_import(&run);
		check_accepted(&run);
	}
	timed_run_release(&run);
	buffer_release(&text);
	return 0;
}
