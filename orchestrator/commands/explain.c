#include "commands/explain.h"

#include <sys/param.h>

#include "base/text.h"
#include "commands/profiling.h"
#include "compare/culprits.h"
#include "compare/verdict.h"
#include "process/loop.h"
#include "report/change.h"
#include "report/terminal.h"
#include "results/environment.h"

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
	if (is_used && environment && baseline->environment)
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

bool explain_run(const struct project *project, struct baseline *baseline, struct error *error)
{
	struct cases slower = choose_for_run(project);
	if (!slower.count)
		return true;
	announce(slower.count);
	use_baseline(baseline, &slower, NULL);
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
