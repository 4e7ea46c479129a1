#include "accept/accept.h"
#include "commands/explain.h"
#include "commands/gate.h"
#include "commands/judging.h"
#include "commands/keeping.h"
#include "commands/recording.h"
#include "results/environment.h"

struct run {
	struct project *project;
	struct engine engine;
	struct counter counter;
	struct gate gate;
	struct baseline baseline;
	struct recording recording;
	json_t *identity; /* of the results, if they are kept */
	bool owns_stdout; /* no document for programs goes there */
};

static bool count(struct run *run, struct error *error)
{
	struct judging judging;
	bool counted = judging_begin(&judging, run->project, &run->counter, "", error) &&
		counter_run(&run->counter, &run->project->selected,
			&(struct counter_listener){judging_take_case, judging_show_status, &judging}, error);
	judging_end(&judging);
	return counted;
}

static bool read_options(struct run *run, struct error *error)
{
	const struct arguments *arguments = run->project->arguments;
	run->owns_stdout = judging_owns_stdout(run->project);
	run->counter.counts_twice = arguments->verify;
	run->counter.keeps_output = arguments->show_output;
	if (arguments->rebaseline && !arguments->accept)
		return error_set(error, "--rebaseline goes with --accept.");
	if (arguments->profile && !arguments->output)
		return error_set(error, "--profile goes with --output. \"tally profile\" shows the profile of a case.");
	if (arguments->profile && arguments->engine && strcmp(arguments->engine, "callgrind") == 0)
		return error_set(
			error, "--profile needs Tally's own engine, so it does not go with --engine=callgrind.");
	run->engine.attribution = arguments->profile ? ATTRIBUTE_TO_PHP : ATTRIBUTE_NOTHING;
	return recording_check_options(arguments, NULL, error) && project_read_selection(run->project, 0, error) &&
		project_read_jobs(run->project, &run->counter.jobs, error);
}

/* Whatever can go wrong is found out here, and not after all the counting. */
static bool prepare(struct run *run, struct error *error)
{
	struct project *project = run->project;
	const struct arguments *arguments = project->arguments;
	for (size_t i = 0; i < arguments->reports.count; i++)
		gate_discard_report(arguments->reports.items[i], arguments->output);
	/* The baseline may be the very results that this run replaces. */
	bool has_baseline = baseline_read(&run->baseline, arguments->baseline, arguments->on, error);
	if (!keeping_discard_earlier(arguments, error) || !has_baseline || !read_options(run, error) ||
		!project_open(project, error) || !project_start_counter(project, &run->engine, &run->counter, error) ||
		!project_discover(project, error) || !recording_begin(&run->recording, project, error) ||
		!counter_describe(&run->counter, error) ||
		!gate_open(&run->gate, environment_describe(run->counter.php_build, run->engine.name), error))
		return false;
	run->identity = keeping_identify(project, run->gate.environment);
	shard_select(&project->selected, project->shard);
	return accept_check(&project->selected, &project->process, error) &&
		gate_check_reports(&run->gate, arguments->output, error) &&
		(!arguments->accept || gate_may_accept(&run->gate, error)) &&
		keeping_begin(project, run->identity, error);
}

/* Accepting comes first, so that no report calls a case accepted that is not. */
static enum exit_code accept_and_report(struct run *run, struct error *error)
{
	struct terminal terminal = terminal_open(run->owns_stdout ? stdout : stderr);
	struct buffer summary = {0};
	struct error refusal = {0};
	buffer_add(&summary, run->owns_stdout ? "\n" : "");
	enum exit_code accepted = gate_accept(&run->gate, &summary, &refusal);
	if (refusal.message)
		strings_add(&run->gate.problems, "The numbers could not be accepted.");
	enum exit_code reported = gate_report(&run->gate, NULL, error);
	bool shown = terminal_write(&terminal, &summary, error);
	if (refusal.message)
		error_note(error, "%s", refusal.message);
	error_release(&refusal);
	return shown && accepted != EXIT_INVALID ? reported : EXIT_INVALID;
}

static enum exit_code conclude(struct run *run, struct error *error)
{
	struct error not_kept = {0};
	struct record record = recording_of_gate(&run->recording, &run->gate);
	keeping_finish(run->project, run->identity, &record, &not_kept);
	const struct arguments *arguments = run->project->arguments;
	enum exit_code code =
		arguments->accept ? accept_and_report(run, error) : gate_report(&run->gate, arguments->output, error);
	recording_save(&run->recording, &record);
	return keeping_conclude(code, &not_kept, error);
}

enum exit_code command_run(struct project *project, struct error *error)
{
	if (project->arguments->one_liners.count)
		return command_run_one_liners(project, error);
	if (project->arguments->against)
		return command_run_against(project, error);
	struct run run = {.project = project, .gate = {.project = project}};
	bool counted = prepare(&run, error) && count(&run, error);
	counter_release(&run.counter);
	enum exit_code code =
		counted && explain_run(&run.gate, &run.baseline, error) ? conclude(&run, error) : EXIT_INVALID;
	recording_release(&run.recording);
	baseline_release(&run.baseline);
	json_decref(run.identity);
	gate_release(&run.gate);
	engine_release(&run.engine);
	return code;
}
