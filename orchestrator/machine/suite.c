/* The stages php and database: the benchmarks in php-lib/Machine/, through "tally time". */
#include <ctype.h>
#include <math.h>

#include "base/json.h"
#include "base/path.h"
#include "machine/needs.h"
#include "report/timing_text.h"
#include "results/timing_file.h"
#include "statistics/summary.h"

/* Raise a suite's revision with any change to its work, so that old figures are not compared with new ones. */
struct built_in_suite {
	const char *file;
	int revision;
	unsigned cases;
};

static const struct built_in_suite language = {"LanguageBench.php", 1, 10};
static const struct built_in_suite database = {"DatabaseBench.php", 1, 7};

static const double START_SECONDS = 0.5;

static double phase_of(const struct survey_plan *plan)
{
	return survey_phase(plan, 2, 0.3);
}

/* The warm-up takes up to half a phase, and at most a second. */
static double seconds_of(const struct built_in_suite *suite, const struct survey_plan *plan)
{
	return START_SECONDS + suite->cases * (phase_of(plan) + fmin(phase_of(plan) / 2, 1));
}

/* "…::benchReadByKey" becomes "read by key". The caller frees it. */
static char *name_of(const char *id)
{
	const char *method = strstr(id, "::bench");
	struct buffer name = {0};
	for (const char *at = method ? method + strlen("::bench") : id; *at; at++)
		buffer_printf(&name, "%s%c", name.length && isupper(*at) ? " " : "", tolower(*at));
	return buffer_detach(&name);
}

static void add_figures(struct rating_stage *stage, const struct timed_run *run)
{
	for (size_t i = 0; i < run->timings.count; i++) {
		const struct timing *timing = run->timings.items[i];
		rating_stage_add(
			stage, name_of(timing->id), UNIT_NANOSECONDS, summary_of_timing(timing, TUKEY_FENCES).median);
	}
}

static bool check_cases(const struct timed_run *run, struct rating_stage *stage, struct error *error)
{
	for (size_t i = 0; i < run->timings.count; i++) {
		const struct timing *timing = run->timings.items[i];
		if (timing->samples.count)
			continue;
		char *name = name_of(timing->id);
		rating_stage_give_up(stage, RATING_FAILED, "The case \"%s\" failed.", name);
		free(name);
		return error_set(error, "%s", timing->failure ? timing->failure : timing->skip_reason);
	}
	return true;
}

static void make_recipe(struct recipe *recipe, const struct survey *survey, const struct built_in_suite *suite)
{
	const char *home = survey->installation->home;
	double seconds = phase_of(survey->plan);
	strings_take(&recipe->arguments, path_join(survey->installation->builds, "tally"));
	strings_split(&recipe->arguments, "time --no-history --terse --format=json", ' ');
	strings_take(&recipe->arguments, xformat("--max-time=%.0fms", seconds * 1e3));
	strings_take(&recipe->arguments, xformat("--config=%s/php-lib/Machine/tally.php", home));
	strings_take(&recipe->arguments, xformat("%s/php-lib/Machine/%s", home, suite->file));
	needs_environment(survey, &recipe->environment);
}

/* Release the run in any case. */
static bool time_suite(struct survey *survey, const struct built_in_suite *suite, struct rating_stage *stage,
	struct timed_run *run, struct error *error)
{
	struct recipe recipe = {0};
	struct buffer output = {0};
	struct error ending = {0}, reading = {0};
	rating_note(stage->settings, "suite", "%d", suite->revision);
	rating_note(stage->settings, "phase", "%g s", phase_of(survey->plan));
	make_recipe(&recipe, survey, suite);
	char *activity = xformat("timing %u cases", suite->cases);
	bool has_passed = survey_run(survey, activity, &recipe, seconds_of(suite, survey->plan), &output, &ending);
	/* It exits with 1 if a case fails, and the document then has the cause. */
	bool is_read = timing_file_parse(run, &output, &reading);
	bool is_timed = (!is_read || check_cases(run, stage, error)) &&
		(has_passed || error_set(error, "%s", ending.message)) &&
		(is_read || error_set(error, "The output of \"tally time\" %s.", reading.message));
	if (is_timed)
		add_figures(stage, run);
	free(activity);
	error_release(&reading);
	error_release(&ending);
	buffer_release(&output);
	recipe_release(&recipe);
	return is_timed;
}

static bool measure_php(struct survey *survey, struct rating_stage *stage, struct error *error)
{
	struct timed_run run = {0};
	bool is_timed = time_suite(survey, &language, stage, &run, error);
	if (is_timed) {
		struct strings lines = {0};
		timed_run_describe(&run, &lines);
		rating_note(stage->facts, "build", "%.*s", (int)strcspn(lines.items[0], ","), lines.items[0]);
		strings_release(&lines);
	}
	timed_run_release(&run);
	return is_timed;
}

static bool reach_database(struct survey *survey, struct rating_stage *stage, struct error *error)
{
	json_t *answer = needs_ask_php(survey, "database", NULL, error);
	const char *problem = json_text_at(answer, "problem");
	const char *engine = json_text_at(answer, "engine"), *version = json_text_at(answer, "version");
	const char *distance = json_text_at(answer, "distance");
	bool is_reached = engine && version && distance;
	if (problem) {
		error_note(error, "%s", problem);
		rating_stage_give_up(stage, RATING_FAILED, "The database cannot be used.");
	} else if (is_reached) {
		rating_note(stage->settings, "engine", "%s", engine);
		rating_note(stage->facts, "version", "%s", version);
		rating_note(stage->facts, "reached through", "%s", distance);
	}
	json_decref(answer);
	return is_reached;
}

static bool measure_database(struct survey *survey, struct rating_stage *stage, struct error *error)
{
	struct timed_run run = {0};
	const char *dsn = survey->plan->dsn ? survey->plan->dsn : "sqlite:";
	char *extension = xformat("pdo_%.*s", (int)strcspn(dsn, ":"), dsn);
	bool is_timed = needs_extension(survey, stage, extension, error) && reach_database(survey, stage, error) &&
		time_suite(survey, &database, stage, &run, error);
	free(extension);
	timed_run_release(&run);
	return is_timed;
}

static double expected_for_php(const struct survey_plan *plan)
{
	return seconds_of(&language, plan);
}

static double expected_for_database(const struct survey_plan *plan)
{
	return seconds_of(&database, plan);
}

const struct survey_stage php_stage = {expected_for_php, measure_php};
const struct survey_stage database_stage = {expected_for_database, measure_database};
