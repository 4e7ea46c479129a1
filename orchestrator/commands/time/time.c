#include <math.h>

#include "commands/commands.h"
#include "commands/recording.h"
#include "commands/time/comparing.h"
#include "commands/time/modes.h"
#include "commands/time/output.h"
#include "history/kept.h"
#include "timing/sampler.h"

/* A terminal that draws takes processor time from the next sample. */
static const double STATUS_INTERVAL = 1e9;

struct position {
	struct timing_output *output;
	size_t index;
	size_t count;
	double shown_at; /* in the time spent on this case's samples */
};

static bool show_position(const struct position *position, const char *id, const char *samples, struct error *error)
{
	char *status = xformat("Timing %zu / %zu%s  %s", position->index + 1, position->count, samples, id);
	bool shown = timing_output_status(position->output, status, error);
	free(status);
	return shown;
}

static bool show_sample(const struct timing *timing, double spent, void *context, struct error *error)
{
	struct position *position = context;
	if (spent - position->shown_at < STATUS_INTERVAL)
		return true;
	position->shown_at = spent;
	size_t taken = timing->samples.count, least = (size_t)timing->pace.least_samples;
	struct buffer samples = {0};
	buffer_printf(&samples, ", sample %zu", taken + 1);
	if (taken < least)
		buffer_printf(&samples, " of %zu, about %.0f s left", least,
			ceil((spent / (double)taken + timing->pace.pause) * (double)(least - taken) / 1e9));
	bool shown = show_position(position, timing->id, samples.bytes, error);
	buffer_release(&samples);
	return shown;
}

static bool time_each(struct timed_suite *suite, struct timing_output *output, struct error *error)
{
	const struct timings *timings = &suite->run.timings;
	struct position position;
	suite->timer.on_sample = show_sample;
	suite->timer.context = &position;
	bool goes_on = true;
	for (size_t i = 0; goes_on && i < timings->count; i++) {
		struct timing *timing = timings->items[i];
		position = (struct position){output, i, timings->count, 0};
		goes_on = show_position(&position, timing->id, "", error) &&
			sampler_time_in_turn(&suite->timer, timings, i, error) &&
			timing_output_row(output, timing, error);
	}
	suite->timer.on_sample = NULL;
	suite->timer.context = NULL;
	return goes_on;
}

/* The option that keeps the times out of the history, or NULL. */
static const char *unrecorded_by(const struct arguments *arguments)
{
	if (arguments->one_liners.count)
		return "-e";
	return arguments->serve ? "--serve" : arguments->verify ? "--verify" : NULL;
}

/* Another copy of the project is no commit of this one. */
static void record_older(struct recording *recording, const struct time_against *against, double outlier_range)
{
	if (!against->older.stage.commit || against->is_copy)
		return;
	struct record record = recording_new(recording, INSTRUMENT_TIME, against->suite->run.environment);
	record_move_to_commit(&record, against->older.stage.commit);
	json_object_del(record.facts.settings, "against");
	for (size_t i = 0; i < against->older_timings.count; i++)
		if (against->older_timings.items[i]->samples.count)
			recording_add_timing(recording, &record, against->older_timings.items[i], outlier_range);
	recording_save(recording, &record);
}

static void describe_for_import(struct timed_run *run, const struct recording *recording, double outlier_range)
{
	if (!recording->is_kept)
		return;
	struct record record = recording_of_times(recording, run, outlier_range);
	json_decref(run->history);
	run->history = kept_describe(&record, 1);
	record_release(&record);
}

/* The samples took long, so they are recorded even if a report cannot be written. */
static bool finish(struct time_comparing *comparing, struct recording *recording, struct error *error)
{
	double outlier_range = comparing->output->report.outlier_range;
	describe_for_import(&comparing->suite->run, recording, outlier_range);
	bool finished = timing_output_finish(comparing->output, time_comparing_result(comparing), error);
	struct record record = recording_of_times(recording, &comparing->suite->run, outlier_range);
	record_older(recording, &comparing->against, outlier_range);
	recording_save(recording, &record);
	return finished;
}

/* The suite is opened only once the options are known to be right, unless the menu has done that. */
static enum exit_code time_and_report(struct timed_suite *suite, struct error *error)
{
	struct timing_output output;
	struct time_comparing comparing = {.suite = suite, .output = &output};
	struct recording recording = {0};
	enum exit_code code = EXIT_INVALID;
	if (timing_output_open(&output, suite->project, error) && time_comparing_open(&comparing, error) &&
		(suite->run.machine || timed_suite_open(suite, error)) &&
		(unrecorded_by(suite->project->arguments) || recording_begin(&recording, suite->project, error)) &&
		timing_output_begin(&output, &suite->run, error) &&
		(comparing.options.passes ? time_comparing_run(&comparing, error) : time_each(suite, &output, error)) &&
		finish(&comparing, &recording, error) && time_comparing_has_checked(&comparing, error))
		code = timing_output_passes(&output) ? EXIT_PASSED : EXIT_FAILED;
	recording_release(&recording);
	timing_output_release(&output);
	time_comparing_release(&comparing);
	return code;
}

enum exit_code command_time(struct project *project, struct error *error)
{
	if (!recording_check_options(project->arguments, unrecorded_by(project->arguments), error))
		return EXIT_INVALID;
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
