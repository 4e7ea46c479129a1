#include <math.h>

#include "commands/history/view.h"
#include "compare/tolerance.h"
#include "report/drift_report.h"
#include "report/github.h"
#include "report/terminal.h"
#include "timing/comparison_options.h"

/* Runs that are days apart differ by far more than two sides that take turns. */
static const double USUAL_THRESHOLD = 0.1;

/* A case of today's suite. Its policy is asked through two stand-ins, which expect its best and its last counts. */
struct candidate {
	const struct track *counted; /* each may be NULL */
	const struct track *timed;
	struct bench_case at_best;
	struct bench_case today;
};

struct check {
	const struct arguments *arguments;
	struct drift_report report;
	double threshold;
	size_t seldom_timed;
	bool is_outdated; /* the case at hand */
	bool *is_compared; /* for each station */
};

static const struct track *find_track(const struct timeline *timeline, const json_t *indexes, const char *id)
{
	const json_t *index = json_object_get(indexes, id);
	return index ? &timeline->tracks.items[json_integer_value(index)] : NULL;
}

static json_t *index_tracks(const struct timeline *timeline, enum instrument instrument)
{
	json_t *indexes = json_object();
	for (size_t i = 0; i < timeline->tracks.count; i++)
		if (timeline->tracks.items[i].instrument == instrument)
			json_object_set_new(indexes, timeline->tracks.items[i].case_id, json_integer((json_int_t)i));
	return indexes;
}

static void expect(struct bench_case *stand_in, enum metric metric, double value)
{
	metrics_set(&stand_in->expected, metric, llround(fmin(fmax(value, 0), (double)METRIC_LIMIT)));
	stand_in->measured = stand_in->expected;
}

static void expect_levels(struct candidate *candidate, const struct timeline *timeline)
{
	for (enum metric metric = 0; candidate->counted && metric < METRIC_COUNT; metric++) {
		struct course course = timeline_course(timeline, candidate->counted, metric);
		if (course.count) {
			expect(&candidate->at_best, metric,
				course.values[drift_find_best(course.values, course.count)]);
			expect(&candidate->today, metric, course.values[course.count - 1]);
		}
		course_release(&course);
	}
}

static bool find_candidates(
	struct candidate *candidates, struct project *project, const struct timeline *timeline, struct error *error)
{
	json_t *counted = index_tracks(timeline, INSTRUMENT_COUNT);
	json_t *timed = index_tracks(timeline, INSTRUMENT_TIME);
	struct cases questions = {0};
	for (size_t i = 0; i < project->selected.count; i++) {
		const struct bench_case *bench_case = project->selected.items[i];
		struct bench_case stand_in = {.benchmark = bench_case->benchmark};
		candidates[i] = (struct candidate){find_track(timeline, counted, bench_case->id),
			find_track(timeline, timed, bench_case->id), stand_in, stand_in};
		expect_levels(&candidates[i], timeline);
		APPEND(questions, &candidates[i].at_best);
		APPEND(questions, &candidates[i].today);
	}
	bool asked = tolerance_ask(&questions, &project->process, error);
	cases_release(&questions);
	json_decref(counted);
	json_decref(timed);
	return asked;
}

static void note_compared(struct check *check, const struct track *track, const struct course *course)
{
	for (size_t i = 0; i < course->count; i++) {
		bool *is_compared = &check->is_compared[track->points[course->points[i]].station];
		check->report.compared_stations += !*is_compared;
		*is_compared = true;
	}
	size_t last = track->points[course->points[course->count - 1]].station;
	check->is_outdated |= last + 1 < check->report.timeline->stations.count;
}

static void note_restart(struct drift_report *report, const struct bench_case *bench_case, const struct track *track)
{
	for (size_t i = 0; track && i < track->count; i++) {
		const struct point *point = &track->points[i];
		if (!timeline_compares(report->timeline, track, point))
			continue;
		if (i)
			APPEND(report->restarts,
				((struct restart){bench_case, track->instrument, point->run,
					series_differences(point[-1].series, track->current) &
						~report->timeline->mixes}));
		return;
	}
}

/* Whether there were enough results. */
static bool check_quantity(struct check *check, const struct bench_case *bench_case, const struct candidate *candidate,
	const struct quantity *quantity)
{
	bool is_time = quantity_is_time(quantity);
	const struct track *track = is_time ? candidate->timed : candidate->counted;
	const char *metric = check->arguments->metric;
	/* The memory of a timed call is not exact, and counts have a policy for theirs. */
	if (!track || track->instrument != quantity->instrument || (metric && strcmp(metric, quantity->key) != 0))
		return false;
	struct course course = timeline_course(check->report.timeline, track, quantity->value);
	struct drift drift = {0};
	bool has_enough = course.count >= (is_time ? FEWEST_TIMES : FEWEST_COUNTS);
	check->seldom_timed += is_time && !has_enough;
	if (has_enough)
		note_compared(check, track, &course);
	if (has_enough && is_time)
		drift = drift_of_times(course.values, course.count, check->threshold);
	else if (has_enough)
		drift = drift_of_counts(course.values, course.count,
			(struct allowance){candidate->at_best.allowed[quantity->value],
				candidate->today.allowed[quantity->value]});
	if (drift.exists)
		APPEND(check->report.found, ((struct drifted){bench_case, track, quantity, course, drift}));
	else
		course_release(&course);
	return has_enough;
}

static bool check_suite(struct check *check, struct project *project, struct error *error)
{
	struct drift_report *report = &check->report;
	project->needs_no_bases = true;
	if (!project_open(project, error) || !project_discover(project, error))
		return false;
	suite_forget_expectations(&project->suite);
	struct candidate *candidates = xcalloc(project->selected.count, sizeof *candidates);
	check->is_compared = xcalloc(report->timeline->stations.count, sizeof *check->is_compared);
	bool found = find_candidates(candidates, project, report->timeline, error);
	for (size_t i = 0; found && i < project->selected.count; i++) {
		const struct bench_case *bench_case = project->selected.items[i];
		bool is_checked = false;
		check->is_outdated = false;
		if (bench_case->benchmark->skip_reason)
			continue;
		for (size_t j = 0; j < QUANTITY_COUNT; j++)
			is_checked |= check_quantity(check, bench_case, &candidates[i], &quantities[j]);
		report->checked += is_checked;
		report->outdated += check->is_outdated;
		note_restart(report, bench_case, candidates[i].counted);
		note_restart(report, bench_case, candidates[i].timed);
		if (!is_checked)
			strings_add(&report->unchecked, bench_case->id);
	}
	free(candidates);
	free(check->is_compared);
	if (report->outdated)
		strings_take(&report->notes,
			xformat("The last measured commit lacks results of %zu of the cases, so older ones were checked.",
				report->outdated));
	if (check->seldom_timed)
		strings_take(&report->notes,
			xformat("Times need %d commits, which %zu of the timed cases lack.", FEWEST_TIMES,
				check->seldom_timed));
	return found;
}

static bool refuse(const struct drift_report *report, const char *cause, struct error *error)
{
	char *notes = strings_join(&report->notes, "\n");
	error_note(error, "%s%s%s", cause, *notes ? "\n" : "", notes);
	free(notes);
	return false;
}

static bool can_judge(struct check *check, struct project *project, struct error *error)
{
	const struct drift_report *report = &check->report;
	if (report->timeline->is_cut)
		return refuse(report,
			"Drift cannot be checked without the older commits. Fetch them, or bound it with --since.",
			error);
	/* A job whose build edits a tracked file would else pass for ever on old results. */
	if (report->timeline->has_dirty_tip && (report->timeline->commits_ahead || !report->timeline->tracks.count))
		return refuse(report,
			"Drift cannot be checked: the newest commit was measured only with uncommitted changes.\n"
			"Run it without them (see \"git status\"), or name an earlier commit with --branch.",
			error);
	return (!report->timeline->tracks.count || check_suite(check, project, error)) &&
		(report->checked ||
			refuse(report,
				"Nothing to check for drift: no case of the suite has enough comparable results.\n"
				"Counts need two commits. \"tally replay\" adds old ones.",
				error));
}

static bool publish(const struct check *check, struct error *error)
{
	const struct drift_report *report = &check->report;
	const char *format = check->arguments->format;
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	FILE *log = !format || strcmp(format, "text") == 0 ? stdout : stderr;
	bool published = github_publish_findings(composer_of_drift(report), drift_findings(report), log, error);
	if (history_wants_json(check->arguments))
		drift_render_json(&out, report);
	else
		history_lay_out(&out, check->arguments, composer_of_drift(report));
	return terminal_write(&terminal, &out, error) && published;
}

static bool asks_for_load(const struct arguments *arguments)
{
	for (size_t i = 0; arguments->metric && i < QUANTITY_COUNT; i++)
		if (quantities[i].instrument == INSTRUMENT_LOAD && strcmp(arguments->metric, quantities[i].key) == 0)
			return true;
	return arguments->instrument && strcmp(arguments->instrument, instrument_key(INSTRUMENT_LOAD)) == 0;
}

enum exit_code history_drift(struct project *project, const char *directory, struct error *error)
{
	/* As in the gate, no --on is an environment too: the verdict must not depend on which one ran last. */
	struct arguments arguments = *project->arguments;
	arguments.on = project->selection.name;
	struct timeline timeline = {0};
	struct check check = {&arguments, {.timeline = &timeline}, .threshold = USUAL_THRESHOLD};
	enum exit_code code = EXIT_INVALID;
	if (arguments.top)
		error_note(error, "--top does not go with --drift.");
	else if (asks_for_load(&arguments))
		error_note(error,
			"--drift checks counts and times. To fail on a load test, give \"tally load\" --min-rps or --max-p99.");
	else if (comparison_read_percent("--threshold", arguments.threshold, &check.threshold, error) &&
		timeline_load(&timeline, directory, &arguments, &project->selection.filters, error)) {
		timeline_add_notes(&timeline, &arguments, &check.report.notes);
		if (can_judge(&check, project, error) && publish(&check, error))
			code = check.report.found.count ? EXIT_FAILED : EXIT_PASSED;
	}
	drift_report_release(&check.report);
	timeline_release(&timeline);
	return code;
}
