/* The commands that judge kept results instead of counting: compare and accept. */
#include <sys/stat.h>

#include "base/path.h"
#include "commands/explain.h"
#include "commands/gate.h"
#include "compare/complexity.h"
#include "compare/verdict.h"
#include "discover/discovery.h"
#include "report/formats.h"
#include "report/terminal.h"
#include "results/gather.h"

/* What the command line leaves open is as the run had it. */
static bool adopt_selection(struct project *project, const struct selection *recorded, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	struct selection *selection = &project->selection;
	if (!arguments->filters.count)
		strings_extend(&selection->filters, &recorded->filters);
	if (!arguments->groups.count)
		strings_extend(&selection->groups, &recorded->groups);
	free(selection->name);
	selection->name = xstrdup(recorded->name);
	if (!arguments->metrics.count)
		selection->metrics = recorded->metrics;
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (selection->metrics & ~recorded->metrics & 1U << metric)
			return error_set(error, "The results have no %s: their run's --metrics left that out.",
				metric_names[metric]);
	return true;
}

/*
 * Results are only data, so they never say which code to load. Their paths only narrow down the suite
 * that is found without them. `roots` stays empty if they take in all of it.
 */
static bool find_recorded_roots(
	const struct project *project, const struct strings *recorded, struct strings *roots, struct error *error)
{
	struct strings searched = {0};
	discovery_default_paths(&project->configuration, &searched);
	for (size_t i = 0; i < recorded->count; i++)
		strings_take(roots, path_join(project->configuration.directory, recorded->items[i]));
	if (!project_paths_lie_in(roots, &searched)) {
		char *list = strings_join(recorded, " ");
		error_note(error, "The results are of the benchmarks in %s. Name the paths after the results.",
			*list ? list : ".");
		free(list);
	} else if (project_paths_lie_in(&searched, roots)) {
		strings_release(roots);
	}
	strings_release(&searched);
	return !error->message;
}

static bool lies_in(const char *file, const struct strings *roots)
{
	for (size_t i = 0; i < roots->count; i++)
		if (path_within(file, roots->items[i]))
			return true;
	return !roots->count;
}

/* Keeps the cases that the run should have counted. The shards are not worked out again: their balance may have
 * changed. */
static void keep_recorded(struct project *project, const json_t *entries, const struct strings *roots)
{
	struct cases *cases = &project->selected;
	size_t kept = 0;
	for (size_t i = 0; i < cases->count; i++) {
		struct bench_case *bench_case = cases->items[i];
		if (json_object_get(entries, bench_case->id) ||
			(project->shard.total == 1 && lies_in(bench_case->benchmark->file, roots)))
			cases->items[kept++] = bench_case;
	}
	cases->count = kept;
	complexity_add_bases(cases);
}

static bool fill_cases(
	const struct gate *gate, const struct gathered *gathered, const struct strings *roots, struct error *error)
{
	struct project *project = gate->project;
	json_t *entries = gathered_entries(gathered);
	keep_recorded(project, entries, roots);
	size_t found = 0;
	for (size_t i = 0; i < project->selected.count; i++) {
		struct bench_case *bench_case = project->selected.items[i];
		const json_t *entry = json_object_get(entries, bench_case->id);
		found += entry != NULL;
		if (bench_case->benchmark->skip_reason)
			continue;
		if (entry)
			results_fill_case(bench_case, entry);
		else
			case_fail(bench_case, "The results do not have this case.");
		if (gate->against) {
			bench_case->expected = results_earlier(entry);
			bench_case->expected.present &= project->selection.metrics;
		}
		bench_case->measured.present &= project->selection.metrics;
	}
	if (!found && json_object_size(entries) && !gathered->problems.count)
		error_note(error, "None of the selected cases is in the results. Are they of this suite?");
	json_decref(entries);
	return !error->message;
}

static bool judge(struct gate *gate, const struct gathered *gathered, struct error *error)
{
	struct project *project = gate->project;
	const struct results_file *leader = gathered->leader;
	strings_extend(&gate->problems, &gathered->problems);
	if ((leader && !adopt_selection(project, &leader->selection, error)) || !project_open(project, error))
		return false;
	project->configuration.results = project->arguments->operands.items[0];
	gate->against = leader ? json_incref(json_object_get(leader->identity, "against")) : NULL;
	project->needs_no_bases = gate->against;
	struct strings roots = {0};
	bool found = (!leader || project->selection.paths.count ||
			     find_recorded_roots(project, &leader->selection.paths, &roots, error)) &&
		project_discover(project, error);
	if (gate->against)
		suite_forget_expectations(&project->suite);
	found = found && fill_cases(gate, gathered, &roots, error);
	strings_release(&roots);
	json_t *environment = leader ? json_object_get(leader->identity, "environment") : NULL;
	return found && gate_open(gate, environment ? json_incref(environment) : json_object(), error) &&
		verdict_judge(&project->selected, &project->process, error);
}

static bool judge_results(struct gate *gate, struct error *error)
{
	struct project *project = gate->project;
	const struct arguments *arguments = project->arguments;
	const char *command = command_table[arguments->command].name;
	if (!arguments->operands.count)
		return error_set(error,
			"\"tally %s\" needs the directory of \"tally run --output\", like \"tally %s tmp/tally\".",
			command, command);
	struct gathered gathered = {0};
	bool judged = project_read_selection(project, 1, error) && project_begin(project, error) &&
		gather_results(&gathered, arguments->operands.items[0], arguments->on,
			arguments->shard ? project->shard : (struct shard){0}, error) &&
		judge(gate, &gathered, error) &&
		(arguments->command != COMMAND_COMPARE || explain_results(gate, &gathered, error));
	gathered_release(&gathered);
	return judged;
}

/* Whether the entry lies among the results, and would lead a report elsewhere or block it. */
static bool is_trap(const char *path, const char *real_results)
{
	struct stat status;
	char *directory = path_directory(path);
	char *real = realpath(directory, NULL);
	bool traps = real && path_within(real, real_results) && lstat(path, &status) == 0 && !S_ISREG(status.st_mode) &&
		!S_ISDIR(status.st_mode);
	free(real);
	free(directory);
	return traps;
}

static bool check_way_to_report(const char *request, const char *real_results, struct error *error)
{
	char *path = xstrdup(report_file(request));
	bool is_clear = true;
	do {
		if (is_trap(path, real_results))
			is_clear = error_set(error,
				"%s came with the results and is a link or a special file, so no report is written there.",
				path);
	} while (path_climb(&path));
	free(path);
	return is_clear;
}

static bool discard_earlier_reports(const struct arguments *arguments, struct error *error)
{
	char *results = arguments->operands.count ? realpath(arguments->operands.items[0], NULL) : NULL;
	for (size_t i = 0; i < arguments->reports.count; i++)
		if (!results || check_way_to_report(arguments->reports.items[i], results, error))
			gate_discard_report(arguments->reports.items[i], results);
	free(results);
	return !error->message;
}

enum exit_code command_compare(struct project *project, struct error *error)
{
	struct gate gate = {.project = project};
	enum exit_code code = EXIT_INVALID;
	if (discard_earlier_reports(project->arguments, error) && judge_results(&gate, error) &&
		gate_check_reports(&gate, project->arguments->operands.items[0], error))
		code = gate_report(&gate, project->arguments->operands.items[0], error);
	gate_release(&gate);
	return code;
}

enum exit_code command_accept(struct project *project, struct error *error)
{
	struct gate gate = {.project = project};
	enum exit_code code = EXIT_INVALID;
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	if (judge_results(&gate, error) && gate_may_accept(&gate, error))
		code = gate_accept(&gate, &out, error);
	if (!terminal_write(&terminal, &out, error))
		code = EXIT_INVALID;
	if (code == EXIT_PASSED && !gate_is_settled(&gate, error))
		code = EXIT_FAILED;
	gate_release(&gate);
	return code;
}
