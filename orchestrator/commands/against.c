#include "base/text.h"
#include "commands/advice.h"
#include "commands/explain.h"
#include "commands/judging.h"
#include "commands/revisions.h"
#include "compare/culprits.h"
#include "process/loop.h"
#include "report/formats.h"
#include "results/environment.h"
#include "revision/repository.h"

struct against {
	struct judging judging; /* first, so that one context serves both */
	struct revisions revisions;
	const char *name;
	char *commit;
	struct side older;
	struct side newer;
	json_t *environment;
};

static bool refuse_option(bool is_given, const char *option, const char *reason, struct error *error)
{
	return !is_given || error_set(error, "--against does not go with %s: %s.", option, reason);
}

static bool check_options(const struct arguments *arguments, struct error *error)
{
	static const char ACCEPTING[] = "expected numbers come from a run without it";
	static const char KEEPING[] =
		"\"compare\" would judge the results by other numbers. --report=json:<file> keeps both sides'";
	return refuse_option(arguments->accept, "--accept", ACCEPTING, error) &&
		refuse_option(arguments->rebaseline, "--rebaseline", ACCEPTING, error) &&
		refuse_option(arguments->output, "--output", KEEPING, error) &&
		refuse_option(arguments->profile, "--profile", "it keeps no results", error) &&
		refuse_option(arguments->baseline, "--baseline", "the commit is the baseline", error);
}

static bool prepare(struct against *against, struct error *error)
{
	struct revisions *revisions = &against->revisions;
	struct project *project = revisions->project;
	const struct arguments *arguments = project->arguments;
	for (size_t i = 0; i < arguments->reports.count; i++)
		gate_discard_report(arguments->reports.items[i], arguments->output);
	return check_options(arguments, error) && project_read_selection(project, 0, error) &&
		revisions_open(revisions, error) &&
		(against->commit = repository_resolve(revisions->stage.places.root, against->name, error)) &&
		gate_check_reports(&(struct gate){.project = project}, NULL, error) &&
		revisions_discover(revisions, error) && stage_show(&revisions->stage, against->commit, error);
}

static bool wait_for_today(struct bench_case *result, void *context, struct error *error)
{
	return true;
}

static bool judge(struct bench_case *result, void *context, struct error *error)
{
	struct against *against = context;
	struct side_case *newer = (struct side_case *)result;
	struct side_case *older = &against->older.items[newer - against->newer.items];
	struct bench_case *bench_case = newer->original;
	side_case_hand_over(newer);
	bench_case->expected = older->result.measured;
	bench_case->expected.present &= against->revisions.project->selection.metrics;
	if (older->result.failure && !older->lacks_symbol && !bench_case->failure) {
		case_fail(bench_case, "At %s: %s", against->name, older->result.failure);
		free(bench_case->output);
		bench_case->output = older->result.output;
		older->result.output = NULL;
	}
	return judging_take_case(bench_case, &against->judging, error);
}

static bool count(struct against *against, struct error *error)
{
	struct revisions *revisions = &against->revisions;
	const struct cases *cases = &revisions->project->selected;
	char *name = text_escaped(against->name, TEXT_LINE);
	char *where = xformat(" at %s and today", name);
	bool counted = judging_begin(&against->judging, revisions->project, &revisions->counter, where, error) &&
		revisions_count(revisions, cases,
			&(struct counter_listener){wait_for_today, judging_show_status, against}, &against->older,
			error) &&
		stage_show(&revisions->stage, NULL, error) &&
		revisions_count(revisions, cases, &(struct counter_listener){judge, judging_show_status, against},
			&against->newer, error);
	judging_end(&against->judging);
	if (counted)
		against->environment = environment_describe(revisions->counter.php_build, revisions->engine.name);
	free(where);
	free(name);
	return counted;
}

static bool explain(struct against *against, struct error *error)
{
	struct revisions *revisions = &against->revisions;
	struct cases slower = explain_choose(&revisions->project->selected);
	if (slower.count) {
		revisions_begin_profiling(revisions);
		revisions_profile(revisions, NULL, &slower);
		revisions_profile(revisions, against->commit, &slower);
	}
	for (size_t i = 0; i < slower.count; i++)
		culprits_find(slower.items[i]);
	cases_release(&slower);
	return loop_may_go_on(error);
}

/* There can be more shards than cases. */
static bool has_compared(const struct project *project)
{
	const struct cases *cases = &project->selected;
	return cases_count_status(cases, STATUS_UNCHANGED) || cases_count_status(cases, STATUS_SLOWER) ||
		cases_count_status(cases, STATUS_FASTER) || (!cases->count && project->shard.total > 1);
}

static enum exit_code publish(const struct against *against, struct error *error)
{
	const struct project *project = against->revisions.project;
	const struct arguments *arguments = project->arguments;
	char *title = repository_title(against->revisions.stage.places.root, against->commit);
	char *described = xformat("%s (%s)", against->name, title);
	char *rerun = advice_rerun(project);
	struct report report = {
		.suite = &project->suite,
		.cases = &project->selected,
		.environment = against->environment,
		.against = described,
		.against_commit = against->commit,
		.rerun = rerun,
		.is_strict = arguments->strict,
		.shows_table = arguments->table,
	};
	if (!has_compared(project))
		strings_take(&report.problems,
			xformat("No case was measured both at %s and today, so nothing was compared.", against->name));
	bool published = reports_publish(&report, arguments->format, &arguments->reports, error);
	bool passed = report_passes(&report);
	strings_release(&report.problems);
	free(rerun);
	free(described);
	free(title);
	return !published ? EXIT_INVALID : passed ? EXIT_PASSED : EXIT_FAILED;
}

enum exit_code command_run_against(struct project *project, struct error *error)
{
	struct against against = {.revisions = {project}, .name = project->arguments->against};
	bool judged = prepare(&against, error) && count(&against, error) && explain(&against, error);
	counter_release(&against.revisions.counter);
	enum exit_code code = judged ? publish(&against, error) : EXIT_INVALID;
	json_decref(against.environment);
	side_release(&against.older);
	side_release(&against.newer);
	free(against.commit);
	revisions_release(&against.revisions);
	return code;
}
