#include <errno.h>
#include <unistd.h>

#include "accept/accept.h"
#include "base/path.h"
#include "cli/parse.h"
#include "commands/explain.h"
#include "commands/gate.h"
#include "commands/judging.h"
#include "measure/cpus.h"
#include "results/environment.h"
#include "results/git.h"
#include "results/profile_room.h"
#include "results/redact.h"

struct run {
	struct project *project;
	struct engine engine;
	struct counter counter;
	struct gate gate;
	struct baseline baseline;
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

/* Paths are recorded so that they mean the same in another checkout. */
static json_t *identify(const struct run *run)
{
	const struct project *project = run->project;
	struct selection recorded = project->selection;
	recorded.paths = (struct strings){0};
	for (size_t i = 0; i < project->selection.paths.count; i++) {
		char *real = realpath(project->selection.paths.items[i], NULL);
		const char *within = real ? path_within(real, project->configuration.directory) : NULL;
		if (real)
			strings_add(&recorded.paths, within ? within : real);
		free(real);
	}
	strings_sort(&recorded.paths);
	json_t *identity = results_identity(&recorded, &project->selected, project->shard.total, run->gate.environment);
	git_describe(identity, project->configuration.directory);
	strings_release(&recorded.paths);
	return identity;
}

static bool keep_results(const struct run *run, struct error *error)
{
	const struct project *project = run->project;
	struct cases redacted = {0};
	redact_cases(&redacted, &project->selected, &project->configuration.environment_variables);
	size_t forgotten = profiles_fit(&redacted, project->shard.total);
	if (forgotten && project->arguments->profile)
		fprintf(stderr,
			"The results have no room for %zu of the profiles. Select fewer cases to keep them all.\n",
			forgotten);
	bool kept = results_write(project->arguments->output, run->identity, project->shard, &redacted, error);
	redact_release(&redacted);
	return kept;
}

/* It comes before all that can fail, so that a later compare cannot pass on the numbers of an earlier run. */
static bool discard_earlier_results(const struct arguments *arguments, struct error *error)
{
	const char *name = arguments->on ? arguments->on : DEFAULT_NAME;
	struct shard shard;
	if (!arguments->output || !environment_name_is_valid(name))
		return true;
	if (!shard_parse(&shard, arguments->shard, error))
		return false;
	char *path = results_path(arguments->output, name, shard);
	bool discarded = results_may_replace(path, error) &&
		(unlink(path) == 0 || errno == ENOENT || errno == ENOTDIR ||
			error_set(error, "Cannot remove the earlier results %s: %s.", path, strerror(errno)));
	free(path);
	return discarded;
}

static bool read_options(struct run *run, struct error *error)
{
	const struct arguments *arguments = run->project->arguments;
	run->owns_stdout = judging_owns_stdout(run->project);
	run->counter.jobs = cpus_available();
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
	return project_read_selection(run->project, 0, error) &&
		(!arguments->jobs ||
			arguments_read_count(
				"--jobs", arguments->jobs, PROTOCOL_MAX_WORKERS, &run->counter.jobs, error));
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
	if (!discard_earlier_results(arguments, error) || !has_baseline || !read_options(run, error) ||
		!project_open(project, error) || !project_start_counter(project, &run->engine, &run->counter, error) ||
		!project_discover(project, error) || !counter_describe(&run->counter, error) ||
		!gate_open(&run->gate, environment_describe(run->counter.php_build, run->engine.name), error))
		return false;
	run->identity = arguments->output ? identify(run) : NULL;
	shard_select(&project->selected, project->shard);
	return accept_check(&project->selected, &project->process, error) &&
		gate_check_reports(&run->gate, arguments->output, error) &&
		(!arguments->accept || gate_may_accept(&run->gate, error)) &&
		(!run->identity || results_write(arguments->output, run->identity, project->shard, NULL, error));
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
	/* The report is worth showing even if the results cannot be kept. */
	struct error not_kept = {0};
	if (run->identity)
		keep_results(run, &not_kept);
	const struct arguments *arguments = run->project->arguments;
	enum exit_code code =
		arguments->accept ? accept_and_report(run, error) : gate_report(&run->gate, arguments->output, error);
	if (not_kept.message) {
		error_note(error, "%s", not_kept.message);
		code = EXIT_INVALID;
	}
	error_release(&not_kept);
	return code;
}

enum exit_code command_run(struct project *project, struct error *error)
{
	if (project->arguments->against)
		return command_run_against(project, error);
	struct run run = {.project = project, .gate = {project}};
	bool counted = prepare(&run, error) && count(&run, error);
	counter_release(&run.counter);
	enum exit_code code =
		counted && explain_run(&run.gate, &run.baseline, error) ? conclude(&run, error) : EXIT_INVALID;
	baseline_release(&run.baseline);
	json_decref(run.identity);
	gate_release(&run.gate);
	engine_release(&run.engine);
	return code;
}
