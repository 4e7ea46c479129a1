#include "report/timing_report.h"

#include "base/text.h"

static const char *const slowing_extensions[] = {"xdebug", "pcov"};

bool timing_comparison_fails(const struct timing_comparisons *comparisons, const struct timing_comparison *comparison)
{
	return comparison->status == STATUS_SLOWER && comparisons->failing_ratio > 0 &&
		comparison->ratio > comparisons->failing_ratio;
}

static bool is_graver(const struct timing_comparison *one, const struct timing_comparison *other)
{
	return one->status == other->status ? one->has_ratio && one->ratio > other->ratio : one->status < other->status;
}

/* From each ID to the index of its gravest comparison. */
static json_t *index_comparisons(const struct timing_comparisons *comparisons)
{
	json_t *index = json_object();
	for (size_t i = 0; comparisons && i < comparisons->count; i++) {
		const struct timing_comparison *comparison = &comparisons->items[i];
		if (!comparison->after)
			continue;
		const json_t *known = json_object_get(index, comparison->after->id);
		if (!known || is_graver(comparison, &comparisons->items[json_integer_value(known)]))
			json_object_set_new(index, comparison->after->id, json_integer((json_int_t)i));
	}
	return index;
}

static void judge_case(struct timed_case *timed, const struct timing_comparisons *comparisons)
{
	const struct timing *timing = timed->timing;
	const struct timing_comparison *comparison = timed->comparison;
	timed->status = timing_status(timing);
	timed->cause = timing->failure ? timing->failure : timing->skip_reason;
	if (comparison && timed->status == STATUS_NEW) {
		timed->status = comparison->status;
		if (timed->status == STATUS_NOT_MEASURED && comparison->before)
			timed->cause = comparison->before->failure;
	}
	timed->fails = timed->status == STATUS_NOT_MEASURED || timing->failed_assertions.count ||
		(comparison && timing_comparison_fails(comparisons, comparison));
}

void timing_report_judge(struct timing_report *report)
{
	const struct timings *timings = &report->run->timings;
	json_t *index = index_comparisons(report->comparisons);
	for (size_t i = 0; i < timings->count; i++) {
		const struct timing *timing = timings->items[i];
		const struct benchmark *benchmark = timing->bench_case ? timing->bench_case->benchmark : NULL;
		const json_t *place = json_object_get(index, timing->id);
		struct timed_case timed = {
			.timing = timing,
			.comparison = place ? &report->comparisons->items[json_integer_value(place)] : NULL,
			.outlier_range = report->outlier_range,
			.summary = summary_of_timing(timing, report->outlier_range),
			.file = benchmark ? benchmark->declared_in : NULL,
			.line = benchmark ? benchmark->line : 0,
		};
		judge_case(&timed, report->comparisons);
		APPEND(report->cases, timed);
	}
	json_decref(index);
	const struct timing_comparisons *comparisons = report->comparisons;
	timing_report_warnings(report->run, &report->warnings);
	if (comparisons)
		strings_extend(&report->warnings, &comparisons->warnings);
	if (comparisons && comparisons->gives_no_verdicts && comparisons->failing_ratio > 0)
		strings_add(&report->problems, "--fail-slower cannot judge against a run from another machine.");
}

bool timing_report_passes(const struct timing_report *report)
{
	for (size_t i = 0; i < report->cases.count; i++)
		if (report->cases.items[i].fails)
			return false;
	return !report->problems.count;
}

/* Each is listed by its name, with or without a version after a hyphen. */
static bool has_extension(const json_t *environment, const char *name)
{
	const char *listed = json_string_value(json_object_get(environment, "extensions"));
	struct strings extensions = {0};
	strings_split(&extensions, listed ? listed : "", ' ');
	for (size_t i = 0; i < extensions.count; i++)
		*strchrnul(extensions.items[i], '-') = '\0';
	bool has = strings_contain(&extensions, name);
	strings_release(&extensions);
	return has;
}

void timing_report_warnings(const struct timed_run *run, struct strings *warnings)
{
	const char *php = json_string_value(json_object_get(run->environment, "php"));
	const char *governor = json_string_value(json_object_get(run->machine, "governor"));
	if (php && text_ends_with(php, " debug"))
		strings_add(warnings, "This is a debug build of PHP, whose times say little of a release.");
	for (size_t i = 0; i < COUNT_OF(slowing_extensions); i++)
		if (has_extension(run->environment, slowing_extensions[i]))
			strings_take(warnings,
				xformat("%s is loaded, and slows PHP down. See withStrippedExtensions().",
					slowing_extensions[i]));
	if (governor && strcmp(governor, "performance") != 0)
		strings_take(
			warnings, xformat("The CPU governor is %s, not performance, so times may drift.", governor));
}

void timing_report_release(struct timing_report *report)
{
	strings_release(&report->problems);
	strings_release(&report->notices);
	strings_release(&report->warnings);
	free(report->cases.items);
	*report = (struct timing_report){0};
}

const char *timed_case_kind(const struct timed_case *timed)
{
	return timed->timing->failed_assertions.count ? "assertion" : status_names[timed->status].key;
}

const char *timed_case_verdict(const struct timed_case *timed)
{
	return timed->timing->failed_assertions.count ? "failing an assertion" : status_names[timed->status].text;
}
