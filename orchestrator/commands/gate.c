#include "commands/gate.h"

#include "accept/accept.h"
#include "base/path.h"
#include "commands/advice.h"
#include "compare/verdict.h"
#include "report/formats.h"
#include "results/environment.h"

enum {
	MOST_NAMED = 20
};

/* Making a patch costs as much as accepting, and nobody copies a longer one out of a log. */
enum {
	MOST_CASES_IN_PATCH = 1000
};

static const char ENVIRONMENT_ADVICE[] =
	"The verdicts stand, but the expected numbers may not fit here. Count in the environment that tally.lock names, or "
	"move to this one with \"accept --rebaseline\", or keep numbers for both with --on=<name>. To judge a change without "
	"them, compare it with a commit: \"run --against=<ref>\".";

bool gate_open(struct gate *gate, json_t *environment, struct error *error)
{
	gate->environment = environment;
	if (gate->against)
		return true;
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
	if (!gate->lock.environments || lock_environment(&gate->lock, name))
		return NULL;
	if (!json_object_size(gate->lock.environments))
		return xstrdup("tally.lock has no environment. Accept the numbers to add this one.");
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

static size_t count_to_accept(const struct cases *cases)
{
	return cases_count_status(cases, STATUS_NEW) + cases_count_status(cases, STATUS_SLOWER) +
		cases_count_status(cases, STATUS_FASTER);
}

/* What accept would write. NULL if it would refuse, or change nothing. */
static char *make_patch(const struct gate *gate)
{
	struct acceptance acceptance = {0};
	struct buffer patch = {0};
	struct error ignored = {0};
	if (plan(gate, &gate->project->selected, &acceptance, &ignored))
		changes_patch(&acceptance.changes, &patch);
	error_release(&ignored);
	acceptance_release(&acceptance);
	return patch.bytes;
}

static bool is_named_like_results(const char *real_file, const char *kept)
{
	char *results = kept ? realpath(kept, NULL) : NULL;
	bool is_named = results && path_within(real_file, results) && results_is_file_name(basename(real_file));
	free(results);
	return is_named;
}

void gate_discard_report(const char *request, const char *kept)
{
	char *file = realpath(report_file(request), NULL);
	if (file && !is_named_like_results(file, kept))
		report_empty_file(request);
	free(file);
}

bool gate_check_reports(const struct gate *gate, const char *kept, struct error *error)
{
	struct strings files = {0};
	bool valid = reports_check(&gate->project->arguments->reports, &files, error);
	for (size_t i = 0; valid && i < files.count; i++)
		if (is_named_like_results(files.items[i], kept))
			valid = error_set(error,
				"--report names %s, which is how the results there are named. Choose another name.",
				path_shown(files.items[i]));
	strings_release(&files);
	return valid;
}

/* There can be more shards than cases, and a shard whose results are kept is judged with the others. */
static bool lacks_comparison(const struct gate *gate, bool is_shard)
{
	const struct cases *cases = &gate->project->selected;
	return gate->against && !is_shard && (cases->count || gate->project->shard.total == 1) &&
		!cases_count_status(cases, STATUS_UNCHANGED) && !cases_count_status(cases, STATUS_SLOWER) &&
		!cases_count_status(cases, STATUS_FASTER);
}

enum exit_code gate_report(const struct gate *gate, const char *kept, struct error *error)
{
	const struct project *project = gate->project;
	const struct arguments *arguments = project->arguments;
	bool has_moved = gate->environment_changes.count;
	bool can_accept = !arguments->accept && !gate->problems.count && !gate->against && !arguments->params.count;
	const char *commit = json_string_value(json_object_get(gate->against, "commit"));
	char *rerun = advice_rerun(project, arguments->against ? arguments->against : commit);
	char *accept = can_accept ? advice_accept(gate, kept) : NULL;
	size_t patched = can_accept && !has_moved ? count_to_accept(&project->selected) : 0;
	bool omits_patch = patched > MOST_CASES_IN_PATCH;
	char *patch = patched && !omits_patch ? make_patch(gate) : NULL;
	char *unknown_name = arguments->accept ? NULL : gate_unknown_name(gate);
	struct report report = {
		.suite = &project->suite,
		.cases = &project->selected,
		.environment = gate->environment,
		.against = json_string_value(json_object_get(gate->against, "name")),
		.against_commit = commit,
		.rerun = rerun,
		.accept = accept,
		.patch = patch,
		.omits_patch = omits_patch,
		.environment_changes = gate->environment_changes,
		.environment_advice =
			gate->has_accepted ? "The numbers are rebaselined to this environment." : ENVIRONMENT_ADVICE,
		.is_accepted = gate->has_accepted,
		.is_strict = arguments->strict && !arguments->accept,
		.is_shard = arguments->command == COMMAND_RUN && project->shard.total > 1 && (!gate->against || kept),
		.shows_table = arguments->table,
	};
	strings_extend(&report.problems, &gate->problems);
	if (unknown_name)
		strings_take(&report.problems, unknown_name);
	if (lacks_comparison(gate, report.is_shard))
		strings_take(&report.problems,
			xformat("No case was measured both at %s and today, so nothing was compared.",
				arguments->against ? arguments->against : report.against));
	bool published = reports_publish(&report, arguments->format, &arguments->reports, error);
	bool passed = report_passes(&report);
	strings_release(&report.problems);
	free(patch);
	free(accept);
	free(rerun);
	if (!published)
		return EXIT_INVALID;
	return passed ? EXIT_PASSED : EXIT_FAILED;
}

/* Numbers left from the old environment would be judged as if they were of the new one. */
static const char *what_rebaseline_lacks(const struct project *project)
{
	if (!project_has_all_paths(project) || project->selected.count < project->suite.cases.count)
		return "every case, but only a part of the suite is selected";
	if (!project_has_all_metrics(project))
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
	if (gate->against)
		return error_set(
			error, "The results are of a run with --against. Expected numbers come from a run without it.");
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

static bool carry_out(struct gate *gate, struct buffer *out, struct error *error)
{
	struct acceptance acceptance = {0};
	bool planned = plan(gate, &gate->project->selected, &acceptance, error);
	if (planned && gate->project->arguments->dry_run) {
		changes_patch(&acceptance.changes, out);
	} else if (planned && changes_apply(&acceptance.changes, error)) {
		gate->has_accepted = true;
		buffer_add(out, buffer_text(&acceptance.summary));
		if (!json_equal(lock_environment(&gate->lock, gate->project->selection.name), gate->environment))
			buffer_add(out, "Recorded the environment in tally.lock.\n");
	}
	acceptance_release(&acceptance);
	return !error->message;
}

static bool is_not_measured(const struct bench_case *bench_case)
{
	return bench_case->status == STATUS_NOT_MEASURED;
}

/* False if there are such cases. */
static bool refuse_any(const struct cases *cases, bool (*is_refused)(const struct bench_case *), const char *opening,
	const char *closing, struct error *error)
{
	struct strings ids = {0};
	for (size_t i = 0; i < cases->count && ids.count <= MOST_NAMED; i++)
		if (is_refused(cases->items[i]))
			strings_add(&ids, ids.count == MOST_NAMED ? "and more" : cases->items[i]->id);
	bool has_none = !ids.count || refuse(opening, &ids, closing, error);
	strings_release(&ids);
	return has_none;
}

enum exit_code gate_accept(struct gate *gate, struct buffer *out, struct error *error)
{
	const struct cases *cases = &gate->project->selected;
	if (gate->project->arguments->rebaseline &&
		!refuse_any(cases, is_not_measured,
			"--rebaseline needs every case, but these were not measured:", "Nothing was accepted.", error))
		return EXIT_FAILED;
	return carry_out(gate, out, error) ? EXIT_PASSED : EXIT_INVALID;
}

bool gate_is_settled(const struct gate *gate, struct error *error)
{
	const struct cases *cases = &gate->project->selected;
	return refuse_any(cases, is_not_measured,
		       "These cases were not measured:", "Their expected numbers stay as they are.", error) &&
		refuse_any(cases, verdict_outgrows_own_formula,
			"These cases grow faster than their #[Complexity] allows:",
			"Accept does not rewrite a formula. Change it, or the code.", error);
}

void gate_release(struct gate *gate)
{
	json_decref(gate->environment);
	json_decref(gate->against);
	lock_release(&gate->lock);
	strings_release(&gate->environment_changes);
	strings_release(&gate->problems);
}
