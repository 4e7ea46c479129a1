#include <math.h>

#include "machine/needs.h"
#include "machine/readings.h"
#include "measure/cpus.h"

enum {
	LARGEST_PRIME = 10000,
	EVENTS_IN_A_SECOND = 1000 /* roughly, on one core */
};

/* sysbench takes only whole seconds. */
static double phase_of(const struct survey_plan *plan)
{
	double seconds = survey_phase(plan, 10, 1);
	return seconds < 1 ? seconds : round(seconds);
}

static double expected_seconds(const struct survey_plan *plan)
{
	return 2 * phase_of(plan);
}

static bool rate_threads(
	struct survey *survey, struct rating_stage *stage, const char *name, unsigned threads, struct error *error)
{
	double seconds = phase_of(survey->plan);
	struct recipe recipe = {0};
	struct buffer output = {0};
	struct sysbench_reading reading;
	char *words = xformat("sysbench cpu --cpu-max-prime=%d --threads=%u --time=%.0f --events=%.0f run",
		LARGEST_PRIME, threads, ceil(seconds), seconds < 1 ? seconds * EVENTS_IN_A_SECOND * threads : 0);
	strings_split(&recipe.arguments, words, ' ');
	bool is_rated = survey_run(survey, name, &recipe, seconds, &output, error) &&
		(sysbench_read(&reading, buffer_text(&output)) ||
			rating_stage_give_up(
				stage, RATING_FAILED, "sysbench gave no rate. Tally needs its version 1.0 or later."));
	if (is_rated) {
		rating_note(stage->settings, "sysbench", "%s", reading.version);
		rating_stage_add(stage, xstrdup(name), UNIT_EVENTS, reading.events_per_second);
	}
	free(words);
	buffer_release(&output);
	recipe_release(&recipe);
	return is_rated;
}

static bool measure(struct survey *survey, struct rating_stage *stage, struct error *error)
{
	unsigned threads = cpus_available();
	rating_note(stage->settings, "primes up to", "%d", LARGEST_PRIME);
	rating_note(stage->settings, "phase", "%g s", phase_of(survey->plan));
	rating_note(stage->facts, "threads", "%u", threads);
	return needs_program(survey, stage, "sysbench") && rate_threads(survey, stage, "one core", 1, error) &&
		rate_threads(survey, stage, "all cores", threads, error);
}

const struct survey_stage cpu_stage = {expected_seconds, measure};
