#include "commands/commands.h"
#include "commands/time_comparing.h"
#include "commands/time_modes.h"
#include "commands/timing_output.h"
#include "measure/class_hooks.h"
#include "process/loop.h"
#include "timing/sampler.h"

/* Passes over skipped ones. NULL at the end. */
static const struct bench_case *case_after(const struct timings *timings, size_t index)
{
	while (++index < timings->count)
		if (!timings->items[index]->skip_reason)
			return timings->items[index]->bench_case;
	return NULL;
}

/* A class's last case answers for its AfterClassMethods. */
static bool time_one(struct timed_suite *suite, size_t index, struct error *error)
{
	const struct timings *timings = &suite->run.timings;
	struct timing *timing = timings->items[index];
	if (timing->skip_reason)
		return loop_may_go_on(error);
	if (!sampler_time(&suite->timer, timing, error))
		return false;
	const struct bench_case *next = case_after(timings, index);
	bool stays = next && benchmarks_share_class(next->benchmark, timing->bench_case->benchmark);
	char *failure = stays ? NULL : class_hooks_leave(&suite->timer.pool);
	if (failure)
		timing_fail(timing, "%s", failure);
	free(failure);
	return loop_may_go_on(error);
}

static bool time_each(struct timed_suite *suite, struct timing_output *output, struct error *error)
{
	const struct timings *timings = &suite->run.timings;
	bool goes_on = true;
	for (size_t i = 0; goes_on && i < timings->count; i++) {
		struct timing *timing = timings->items[i];
		char *status = xformat("Timing %zu / %zu  %s", i + 1, timings->count, timing->id);
		goes_on = timing_output_status(output, status, error) && time_one(suite, i, error) &&
			timing_output_row(output, timing, error);
		free(status);
	}
	return goes_on;
}

/* The suite is opened only once the options are known to be right, unless the menu has done that. */
static enum exit_code time_and_report(struct timed_suite *suite, struct error *error)
{
	struct timing_output output;
	struct time_comparing comparing = {.suite = suite, .output = &output};
	enum exit_code code = EXIT_INVALID;
	if (timing_output_open(&output, suite->project, error) && time_comparing_open(&comparing, error) &&
		(suite->run.machine || timed_suite_open(suite, error)) &&
		timing_output_begin(&output, &suite->run, error) &&
		(comparing.options.passes ? time_comparing_run(&comparing, error) : time_each(suite, &output, error)) &&
		timing_output_finish(&output, time_comparing_result(&comparing), error) &&
		time_comparing_has_checked(&comparing, error))
		code = timing_output_passes(&output) ? EXIT_PASSED : EXIT_FAILED;
	timing_output_release(&output);
	time_comparing_release(&comparing);
	return code;
}

enum exit_code command_time(struct project *project, struct error *error)
{
	struct timed_suite suite = {.project = project};
	enum exit_code code;
	if (project->arguments->serve)
		code = time_serve(&suite, error);
	else if (project->arguments->pick)
		code = time_pick(&suite, time_and_report, error);
	else
		code = time_and_report(&suite, error);
	timed_suite_release(&suite);
	return code;
}
