#include "base/text.h"
#include "commands/explain.h"
#include "commands/judging.h"
#include "commands/keeping.h"
#include "commands/recording.h"
#include "commands/revisions.h"
#include "compare/culprits.h"
#include "process/loop.h"
#include "report/json.h"
#include "results/environment.h"
#include "revision/repository.h"

struct against {
	struct judging judging; /* first, so that one context serves both */
	struct revisions revisions;
	const char *name;
	char *commit;
	struct side older;
	struct side newer;
	struct gate gate;
	struct recording recording;
	json_t *identity; /* of the results, if they are kept */
};

static bool refuse_option(bool is_given, const char *option, const char *reason, struct error *error)
{
	return !is_given || error_set(error, "--against does not go with %s: %s.", option, reason);
}

static bool check_options(const struct arguments *arguments, struct error *error)
{
	static const char ACCEPTING[] = "expected numbers come from a run without it";
	return recording_check_options(arguments, NULL, error) &&
		refuse_option(arguments->accept, "--accept", ACCEPTING, error) &&
		refuse_option(arguments->rebaseline, "--rebaseline", ACCEPTING, error) &&
		refuse_option(arguments->profile, "--profile", "it profiles the slower cases by itself", error) &&
		refuse_option(arguments->baseline, "--baseline", "the commit is the baseline", error);
}

/* The environment is known only once a server has run, and is filled in then. */
static bool describe_run(struct against *against, struct error *error)
{
	struct project *project = against->revisions.project;
	char *title = repository_title(against->revisions.stage.places.root, against->commit);
	char *described = xformat("%s (%s)", against->name, title);
	against->gate.environment = json_object();
	against->gate.against = json_pack("{so ss}", "name", json_text(described), "commit", against->commit);
	against->identity = keeping_identify(project, against->gate.environment);
	if (against->identity)
		json_object_set(against->identity, "against", against->gate.against);
	free(described);
	free(title);
	shard_select(&project->selected, project->shard);
	return keeping_begin(project, against->identity, error);
}

static bool prepare(struct against *against, struct error *error)
{
	struct revisions *revisions = &against->revisions;
	struct project *project = revisions->project;
	const struct arguments *arguments = project->arguments;
	for (size_t i = 0; i < arguments->reports.count; i++)
		gate_discard_report(arguments->reports.items[i], arguments->output);
	return keeping_discard_earlier(arguments, error) && check_options(arguments, error) &&
		project_read_selection(project, 0, error) && revisions_open(revisions, error) &&
		(against->commit = repository_resolve(revisions->stage.places.root, against->name, error)) &&
		gate_check_reports(&against->gate, arguments->output, error) && revisions_discover(revisions, error) &&
		describe_run(against, error) && recording_begin(&against->recording, project, error) &&
		stage_show(&revisions->stage, against->commit, error);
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
		json_object_update_new(against->gate.environment,
			environment_describe(revisions->counter.php_build, revisions->engine.name));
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

/* Today's benchmark may fail on old code that was sound, so only its numbers are history. */
static void record_older(struct against *against)
{
	struct record record = recording_new(&against->recording, INSTRUMENT_COUNT, against->gate.environment);
	record_move_to_commit(&record, against->commit);
	json_object_del(record.facts.settings, "against");
	for (const struct side_case *item = against->older.items; item < against->older.items + against->older.count;
		item++)
		if (!item->result.failure && item->result.measured.present)
			recording_add_count(&against->recording, &record, item->original, &item->result);
	recording_save(&against->recording, &record);
}

enum exit_code command_run_against(struct project *project, struct error *error)
{
	struct against against = {
		.revisions = {.project = project}, .name = project->arguments->against, .gate = {.project = project}};
	bool judged = prepare(&against, error) && count(&against, error) && explain(&against, error);
	counter_release(&against.revisions.counter);
	struct error not_kept = {0};
	enum exit_code code = EXIT_INVALID;
	if (judged) {
		struct record record = recording_of_gate(&against.recording, &against.gate);
		keeping_finish(project, against.identity, &record, &not_kept);
		code = keeping_conclude(
			gate_report(&against.gate, project->arguments->output, error), &not_kept, error);
		record_older(&against);
		recording_save(&against.recording, &record);
	}
	recording_release(&against.recording);
	json_decref(against.identity);
	gate_release(&against.gate);
	side_release(&against.older);
	side_release(&against.newer);
	free(against.commit);
	revisions_release(&against.revisions);
	return code;
}
