#include "commands/gate.h"

#include "accept/accept.h"
#include "base/path.h"
#include "base/suggest.h"
#include "base/text.h"
#include "commands/advice.h"
#include "compare/verdict.h"
#include "report/formats.h"
#include "report/terminal.h"
#include "results/environment.h"

static const char ENVIRONMENT_ADVICE[] =
	"The verdicts stand, but the expected numbers may not fit here. Count in the environment that tally.lock names, or "
	"move to this one with \"accept --rebaseline\", or keep numbers for both with --on=<name>.";

bool gate_open(struct gate *gate, json_t *environment, struct error *error)
{
	gate->environment = environment;
	if (!lock_read(&gate->lock, gate->project->configuration.directory, error))
		return false;
	const json_t *locked = lock_environment(&gate->lock, gate->project->selection.name);
	if (locked && json_object_size(environment))
		environment_compare(environment, locked, &gate->environment_changes);
	return true;
}

char *gate_unknown_name(const struct gate *gate)
{
	const char *name = gate->project->selection.name;
	if (!json_object_size(gate->lock.environments) || lock_environment(&gate->lock, name))
		return NULL;
	char *names = lock_names(&gate->lock);
	char *problem = gate->project->configuration.on
		? xformat("tally.lock has no environment \"%s\", only %s. Correct --on, or accept the numbers to add it.",
			  name, names)
		: xformat("tally.lock has numbers only for %s. Choose one with --on, or accept these numbers without a name.",
			  names);
	free(names);
	return problem;
}

static bool plan(const struct gate *gate, const struct cases *cases, struct acceptance *acceptance, struct error *error)
{
	struct project *project = gate->project;
	if (!accept_plan(acceptance, cases, project->arguments->rebaseline, &project->process, error))
		return false;
	lock_update(&gate->lock, project->selection.name, gate->environment, &acceptance->changes);
	return true;
}

/* Adds the numbers of the new cases only: a slowdown must not be accepted along with them unseen. */
static char *patch_for_new_cases(const struct gate *gate)
{
	const struct cases *cases = &gate->project->selected;
	struct cases new_cases = {0};
	struct acceptance acceptance = {0};
	struct buffer patch = {0};
	struct error ignored = {0};
	for (size_t i = 0; i < cases->count; i++)
		if (cases->items[i]->status == STATUS_NEW)
			APPEND(new_cases, cases->items[i]);
	if (new_cases.count && plan(gate, &new_cases, &acceptance, &ignored))
		changes_patch(&acceptance.changes, &patch);
	error_release(&ignored);
	acceptance_release(&acceptance);
	cases_release(&new_cases);
	return patch.bytes;
}

static bool cases_pass(const struct project *project)
{
	const struct cases *cases = &project->selected;
	if (project->arguments->accept)
		return !cases_count_status(cases, STATUS_NOT_MEASURED);
	bool has_news = cases_count_status(cases, STATUS_NEW) || cases_count_status(cases, STATUS_FASTER);
	return verdict_passes(cases) && !(project->arguments->strict && has_news);
}

enum exit_code gate_report(const struct gate *gate, const char *kept, struct error *error)
{
	const struct project *project = gate->project;
	const struct arguments *arguments = project->arguments;
	bool has_moved = gate->environment_changes.count;
	bool can_accept = !arguments->accept && !gate->problems.count;
	char *rerun = advice_rerun(project);
	char *accept = can_accept ? advice_accept(project, kept, has_moved) : NULL;
	char *patch = can_accept && !has_moved ? patch_for_new_cases(gate) : NULL;
	char *unknown_name = arguments->accept ? NULL : gate_unknown_name(gate);
	struct report report = {
		.suite = &project->suite,
		.cases = &project->selected,
		.environment = gate->environment,
		.rerun = rerun,
		.accept = accept,
		.patch = patch,
		.environment_changes = gate->environment_changes,
		.environment_advice =
			arguments->accept ? "The numbers are rebaselined to this environment." : ENVIRONMENT_ADVICE,
		.passed = cases_pass(project) && !gate->problems.count && !unknown_name,
		.is_strict = arguments->strict && !arguments->accept,
		.is_shard = arguments->command == COMMAND_RUN && project->shard.total > 1,
		.shows_table = arguments->table,
	};
	strings_extend(&report.problems, &gate->problems);
	if (unknown_name)
		strings_take(&report.problems, unknown_name);
	bool published = reports_publish(&report, arguments->format, &arguments->reports, error);
	strings_release(&report.problems);
	free(patch);
	free(accept);
	free(rerun);
	if (!published)
		return EXIT_INVALID;
	return report.passed ? EXIT_PASSED : EXIT_FAILED;
}

/* Numbers left from the old environment would be judged as if they were of the new one. */
static const char *what_rebaseline_lacks(const struct project *project)
{
	struct strings known = {0};
	const struct strings *given = &project->selection.paths;
	bool covers_paths =
		!given->count || !project_known_paths(project, &known) || project_paths_lie_in(&known, given);
	strings_release(&known);
	if (!covers_paths || project->selected.count < project->suite.cases.count)
		return "every case, but only a part of the suite is selected";
	for (size_t i = 0; i < project->selected.count; i++)
		if (project->selected.items[i]->expected.present & ~project->selection.metrics)
			return "every metric that has expected numbers, but --metrics leaves one out";
	return NULL;
}

static bool refuse(const char *opening, const struct strings *lines, const char *closing, struct error *error)
{
	char *list = strings_join(lines, "\n  ");
	error_note(error, "%s\n  %s\n%s", opening, list, closing);
	free(list);
	return false;
}

bool gate_may_accept(const struct gate *gate, struct error *error)
{
	if (gate->problems.count)
		return refuse(
			"The results are not those of one whole run:", &gate->problems, "Nothing was accepted.", error);
	if (gate->project->arguments->rebaseline) {
		const char *lack = what_rebaseline_lacks(gate->project);
		return !lack || error_set(error, "--rebaseline needs %s.", lack);
	}
	return !gate->environment_changes.count ||
		refuse("The numbers are from another environment than those in tally.lock:", &gate->environment_changes,
			"Nothing was accepted. --rebaseline moves all cases to this environment, and --on=<name> keeps numbers for both.",
			error);
}

static void list_not_measured(const struct cases *cases, struct strings *ids)
{
	enum {
		MOST_NAMED = 20
	};
	for (size_t i = 0; i < cases->count && ids->count <= MOST_NAMED; i++)
		if (cases->items[i]->status == STATUS_NOT_MEASURED)
			strings_add(ids, ids->count == MOST_NAMED ? "and more" : cases->items[i]->id);
}

static bool carry_out(const struct gate *gate, FILE *stream, struct error *error)
{
	const struct arguments *arguments = gate->project->arguments;
	struct acceptance acceptance = {0};
	struct buffer out = {0};
	if (!plan(gate, &gate->project->selected, &acceptance, error)) {
		acceptance_release(&acceptance);
		return false;
	}
	if (arguments->dry_run) {
		changes_patch(&acceptance.changes, &out);
	} else if (changes_apply(&acceptance.changes, error)) {
		buffer_printf(&out, "%s%s", arguments->accept && stream == stdout ? "\n" : "",
			buffer_text(&acceptance.summary));
		if (!json_equal(lock_environment(&gate->lock, gate->project->selection.name), gate->environment))
			buffer_add(&out, "Recorded the environment in tally.lock.\n");
	}
	struct terminal terminal = terminal_open(stream);
	terminal_write(&terminal, &out, error);
	acceptance_release(&acceptance);
	return !error->message;
}

enum exit_code gate_accept(const struct gate *gate, FILE *stream, struct error *error)
{
	struct strings not_measured = {0};
	list_not_measured(&gate->project->selected, &not_measured);
	enum exit_code code = not_measured.count ? EXIT_FAILED : EXIT_PASSED;
	if (not_measured.count && gate->project->arguments->rebaseline)
		refuse("--rebaseline needs every case, but these were not measured:", &not_measured,
			"Nothing was accepted.", error);
	else if (!carry_out(gate, stream, error))
		code = EXIT_INVALID;
	else if (not_measured.count && !gate->project->arguments->accept)
		refuse("These cases were not measured:", &not_measured, "Their expected numbers stay as they are.",
			error);
	strings_release(&not_measured);
	return code;
}

void gate_release(struct gate *gate)
{
	json_decref(gate->environment);
	lock_release(&gate->lock);
	strings_release(&gate->environment_changes);
	strings_release(&gate->problems);
}
