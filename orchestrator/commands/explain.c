#include "commands/explain.h"

#include <sys/param.h>

#include "base/text.h"
#include "commands/profiling.h"
#include "commands/revisions.h"
#include "compare/culprits.h"
#include "compare/verdict.h"
#include "process/loop.h"
#include "report/change.h"
#include "report/terminal.h"
#include "results/environment.h"
#include "revision/repository.h"

struct cases explain_choose(const struct cases *judged)
{
	struct cases slower = change_rank_slower(judged);
	slower.count = MIN(slower.count, MOST_EXPLAINED_CASES);
	return slower;
}

bool explain_cases(const struct project *project, const struct cases *slower, struct error *error)
{
	struct cases lacking = {0};
	for (size_t i = 0; i < slower->count; i++)
		if (!slower->items[i]->profile)
			APPEND(lacking, slower->items[i]);
	struct error ignored = {0};
	profiling_run(project, &project->configuration, &lacking, &ignored);
	error_release(&ignored);
	cases_release(&lacking);
	for (size_t i = 0; i < slower->count; i++)
		culprits_find(slower->items[i]);
	return loop_may_go_on(error);
}

/* Whoever accepts the numbers is not asking why they grew. */
static struct cases choose_for_run(const struct project *project)
{
	const struct arguments *arguments = project->arguments;
	struct cases failing = {0};
	for (size_t i = 0; i < project->selected.count; i++) {
		struct bench_case *bench_case = project->selected.items[i];
		if (bench_case->status == STATUS_SLOWER &&
			(!arguments->accept || arguments->baseline || !verdict_can_be_accepted(bench_case)))
			APPEND(failing, bench_case);
	}
	struct cases slower = explain_choose(&failing);
	cases_release(&failing);
	return slower;
}

/* On stderr, where it is in no document's way. It takes the text. */
static void remark(char *text)
{
	char *escaped = text_escaped(text, TEXT_LINES);
	fprintf(stderr, "%s\n", escaped);
	free(escaped);
	free(text);
}

static void use_baseline(struct baseline *baseline, const struct cases *slower, const json_t *environment)
{
	bool is_used = false;
	for (size_t i = 0; i < slower->count; i++) {
		baseline_fill_case(baseline, slower->items[i]);
		is_used |= slower->items[i]->earlier_profile != NULL;
	}
	struct strings changes = {0};
	if (is_used && baseline->environment)
		environment_compare(environment, baseline->environment, &changes);
	char *list = strings_join(&changes, "; ");
	if (changes.count)
		remark(xformat("The baseline is from another environment, which may be why functions grew: %s.", list));
	free(list);
	strings_release(&changes);
}

/* The progress bar is full by now, and the wait would look like a hang. */
static void announce(size_t count)
{
	if (terminal_open(stderr).is_live)
		remark(xformat("Profiling %zu slower case%s.", count, text_plural(count)));
}

/* Both sides are profiled in the stage, so that their paths and autoloaders are alike. */
static void profile_both_sides(struct revisions *revisions, const char *commit, const struct cases *cases)
{
	struct cases paired = {0};
	revisions_profile(revisions, commit, cases);
	for (size_t i = 0; i < cases->count; i++)
		if (cases->items[i]->earlier_profile && !cases->items[i]->profile)
			APPEND(paired, cases->items[i]);
	if (paired.count)
		revisions_profile(revisions, NULL, &paired);
	/* Where the stage itself has moved the numbers, the case is profiled in its own place after all. */
	for (size_t i = 0; i < paired.count; i++) {
		struct bench_case *bench_case = paired.items[i];
		if (bench_case->profile && culprits_profile_is_unsteady(bench_case)) {
			call_profile_free(bench_case->profile);
			bench_case->profile = NULL;
		}
	}
	cases_release(&paired);
}

/* Results may be a stranger's, so they get to run no code but what the checkout is built on. */
static void profile_commit(struct project *project, const char *commit, const struct cases *cases)
{
	struct revisions revisions = {.project = project};
	struct error problem = {0};
	if (!repository_descends_from(project->configuration.directory, commit))
		remark(xformat("The baseline lacks profiles, and its commit is not in the history of HEAD here. "
			       "If you trust that commit, use --against=%s.",
			commit));
	else if (revisions_open_for_profiles(&revisions, &problem))
		profile_both_sides(&revisions, commit, cases);
	else if (!loop_is_interrupted())
		remark(xformat("The baseline's commit cannot be profiled. %s", problem.message));
	error_release(&problem);
	revisions_release(&revisions);
}

static void make_up_for_baseline(struct project *project, const struct baseline *baseline, const struct cases *slower)
{
	struct cases lacking = {0};
	for (size_t i = 0; i < slower->count; i++)
		if (!slower->items[i]->earlier_profile && json_object_get(baseline->entries, slower->items[i]->id))
			APPEND(lacking, slower->items[i]);
	if (lacking.count && baseline->commit)
		profile_commit(project, baseline->commit, &lacking);
	else if (lacking.count)
		remark(xstrdup("The baseline lacks profiles, and is not of a clean commit that could be profiled now. "
			       "Take it with \"run --profile --output\"."));
	cases_release(&lacking);
}

bool explain_run(const struct gate *gate, struct baseline *baseline, struct error *error)
{
	struct project *project = gate->project;
	struct cases slower = choose_for_run(project);
	if (!slower.count)
		return true;
	announce(slower.count);
	use_baseline(baseline, &slower, gate->environment);
	make_up_for_baseline(project, baseline, &slower);
	bool explained = explain_cases(project, &slower, error);
	cases_release(&slower);
	return explained;
}

bool explain_results(const struct gate *gate, const struct gathered *gathered, struct error *error)
{
	const struct arguments *arguments = gate->project->arguments;
	struct baseline baseline = {0};
	bool is_read = baseline_read(&baseline, arguments->baseline, arguments->on, error);
	struct cases slower = is_read ? explain_choose(&gate->project->selected) : (struct cases){0};
	json_t *entries = slower.count ? gathered_entries(gathered) : NULL;
	use_baseline(&baseline, &slower, gate->environment);
	for (size_t i = 0; i < slower.count; i++) {
		struct bench_case *bench_case = slower.items[i];
		if (bench_case->earlier_profile || !bench_case->explanation)
			bench_case->profile = results_profile(json_object_get(entries, bench_case->id));
		if (bench_case->profile)
			culprits_find(bench_case);
	}
	json_decref(entries);
	cases_release(&slower);
	baseline_release(&baseline);
	return is_read;
}
