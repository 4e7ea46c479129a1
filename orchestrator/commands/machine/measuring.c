#include "commands/machine/measuring.h"

#include "base/clock.h"
#include "base/text.h"
#include "commands/machine/choices.h"
#include "commands/machine/load_stage.h"
#include "process/loop.h"
#include "report/formats.h"
#include "results/rating_file.h"

#define USUAL_DIRECTORY "tmp"

static const struct survey_stage *const stages[RATING_LOAD] = {
	&hardware_stage, &cpu_stage, &disk_stage, &network_stage, &php_stage, &database_stage};

struct measuring {
	struct project *project;
	struct machine_output *output;
	struct machine_choices choices;
	struct load_session session;
	struct survey survey;
	struct rating rating;
};

static double expected_seconds(const struct measuring *measuring, enum rating_part part)
{
	if (measuring->choices.skip_reasons[part])
		return 0;
	return part == RATING_LOAD ? load_stage_expected_seconds(&measuring->session)
				   : stages[part]->expected_seconds(&measuring->choices.plan);
}

static bool check_destination(const char *save, struct error *error)
{
	if (save)
		return reports_check_writable("--save", save, error) && rating_file_may_replace(save, error);
	struct error problem = {0};
	if (!reports_check_writable("The report", USUAL_DIRECTORY "/tally-machine.json", &problem))
		error_note(error, "%s Name a file for the report with --save.", problem.message);
	error_release(&problem);
	return !error->message;
}

/* Every mistake on the command line is found before the first stage. */
static bool prepare(struct measuring *measuring, struct error *error)
{
	struct project *project = measuring->project;
	installation_limit_resources();
	measuring->survey = (struct survey){&measuring->choices.plan, &project->installation, &project->workspace,
		.progress.terminal = terminal_open(stderr)};
	return machine_choices_read(&measuring->choices, project->arguments, error) &&
		installation_read(&project->installation, error) &&
		workspace_open(&project->workspace, project->installation.cache, error) &&
		(measuring->choices.skip_reasons[RATING_LOAD] ||
			load_session_open(&measuring->session, project, error)) &&
		check_destination(project->arguments->save, error);
}

static void begin(struct measuring *measuring)
{
	measuring->rating.started_at = clock_microseconds();
	measuring->rating.is_quick = measuring->choices.plan.is_quick;
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++)
		measuring->survey.later_seconds += expected_seconds(measuring, part);
	char *note = xformat("This will take about %s.", survey_duration_text(measuring->survey.later_seconds).text);
	machine_output_start(measuring->output, note);
	free(note);
}

static void measure_stage(struct measuring *measuring, enum rating_part part, struct error *detail)
{
	struct survey *survey = &measuring->survey;
	struct rating_stage *stage = &measuring->rating.stages[part];
	survey_enter(survey, rating_part_names[part], expected_seconds(measuring, part));
	if (part == RATING_LOAD ? load_stage_measure(survey, &measuring->session, &measuring->rating, detail)
				: stages[part]->measure(survey, stage, detail))
		stage->status = RATING_MEASURED;
	else
		rating_stage_give_up(
			stage, RATING_FAILED, "It ended with an error, which the saved report does not hold.");
	survey_fall_silent(survey);
}

/* Fails only after an interrupt. */
static bool run_stage(struct measuring *measuring, enum rating_part part, struct error *error)
{
	struct error detail = {0};
	const char *skip_reason = measuring->choices.skip_reasons[part];
	if (skip_reason)
		rating_stage_give_up(&measuring->rating.stages[part], RATING_SKIPPED, "%s", skip_reason);
	else
		measure_stage(measuring, part, &detail);
	bool may_go_on = loop_may_go_on(error);
	if (may_go_on)
		machine_output_stage(measuring->output, part, detail.message);
	error_release(&detail);
	return may_go_on;
}

/* The caller frees the path. NULL after an error. */
static char *save(const struct rating *rating, const char *chosen, struct error *error)
{
	if (!chosen)
		return rating_file_add(USUAL_DIRECTORY, rating, error);
	return rating_file_replace(chosen, rating, error) ? xstrdup(chosen) : NULL;
}

/* The figures took long, so they are shown even if they cannot be saved. */
static bool finish(struct measuring *measuring, struct error *error)
{
	char *path = save(&measuring->rating, measuring->project->arguments->save, error);
	char *note = path ? xformat("The report is saved in %s.", path) : NULL;
	measuring->output->report.name = path;
	machine_output_end(measuring->output, note);
	bool is_finished = machine_output_finish(measuring->output, error) && path;
	measuring->output->report.name = NULL;
	free(note);
	free(path);
	return is_finished;
}

static enum exit_code run(struct measuring *measuring, struct error *error)
{
	if (!prepare(measuring, error))
		return EXIT_INVALID;
	begin(measuring);
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++)
		if (!run_stage(measuring, part, error))
			return EXIT_INVALID;
	if (!finish(measuring, error))
		return EXIT_INVALID;
	return rating_is_complete(&measuring->rating) ? EXIT_PASSED : EXIT_FAILED;
}

enum exit_code machine_measure(struct project *project, struct machine_output *output, struct error *error)
{
	struct measuring measuring = {.project = project, .output = output};
	rating_init(&measuring.rating);
	output->report.rating = &measuring.rating;
	enum exit_code code = run(&measuring, error);
	output->report.rating = NULL;
	rating_release(&measuring.rating);
	load_session_close(&measuring.session);
	machine_choices_release(&measuring.choices);
	return code;
}
