#include "commands/replay/replayer.h"
#include "process/loop.h"
#include "results/environment.h"

bool replayer_open_for_counts(struct replayer *replayer, struct error *error)
{
	struct revisions *revisions = &replayer->revisions;
	struct side nothing = {0};
	revisions->stage.traces_reach = !revisions->project->arguments->redo;
	/* Counting no case describes PHP, which starts only if the file that it preloads is there. */
	bool opened = revisions_open(revisions, error) && revisions_discover(revisions, error) &&
		(!revisions->stage.preloads || stage_show(&revisions->stage, NULL, error)) &&
		revisions_count(revisions, &(struct cases){0}, NULL, &nothing, error);
	side_release(&nothing);
	if (opened)
		replayer->environment = environment_describe(revisions->counter.php_build, revisions->engine.name);
	return opened;
}

static void forget_concerned(struct replayer *replayer, const char *commit)
{
	size_t count = replayer->revisions.project->selected.count;
	struct differences differences = {0};
	bool has_read = false;
	for (struct last_run *last = replayer->last_runs; last < replayer->last_runs + count; last++) {
		if (!last->reach.paths)
			continue;
		if (!has_read)
			differences_read(&differences, &replayer->revisions.stage, replayer->last_commit, commit);
		has_read = true;
		if (differences_concern(&differences, &last->reach) || reach_meets(&last->reach, replayer->written))
			reach_release(&last->reach);
	}
	differences_release(&differences);
	replayer->last_commit = commit;
}

static bool pass(struct bench_case *result, void *context, struct error *error)
{
	return true;
}

static bool show_progress(const struct counter_progress *progress, void *context, struct error *error)
{
	return replay_log_status(context, progress->running ? progress->running->id : "", error);
}

/* Any other failure may pass, and so says nothing of the next commit. */
static void remember(struct replayer *replayer, size_t index, struct side_case *side_case)
{
	struct last_run *last = &replayer->last_runs[index];
	json_object_update(replayer->written, side_case->reach.written);
	reach_release(&last->reach);
	last->was_too_old = side_case->lacks_symbol;
	if (!side_case->result.failure || side_case->lacks_symbol) {
		last->reach = side_case->reach;
		side_case->reach = (struct reach){0};
	}
	side_case_hand_over(side_case);
}

/* Returns whether the cases have run. */
static bool count_due(struct replayer *replayer, struct visit *visit, const struct cases *due, struct error *error)
{
	struct revisions *revisions = &replayer->revisions;
	struct side side = {0};
	/* Servers that preload start with the commit's code, so that may be what stops them. */
	bool counted = replayer_show(replayer, visit) &&
		revisions_count(revisions, due, &(struct counter_listener){pass, show_progress, &replayer->log}, &side,
			revisions->stage.preloads ? &visit->obstacle : error);
	for (size_t i = 0, next = 0; counted && next < side.count; i++)
		if (revisions->project->selected.items[i] == side.items[next].original)
			remember(replayer, i, &side.items[next++]);
	side_release(&side);
	return counted;
}

static void settle(struct replayer *replayer, struct visit *visit, size_t index, enum fate fate)
{
	const struct bench_case *bench_case = replayer->revisions.project->selected.items[index];
	bool is_too_old = replayer->last_runs[index].was_too_old;
	if (bench_case->failure && !is_too_old) {
		visit->results[index].cause = bench_case->failure;
		return;
	}
	recording_add_count(&replayer->recording, &visit->record, bench_case, bench_case);
	visit_settle(visit, index, is_too_old ? FATE_TOO_OLD : fate);
}

bool replayer_count(struct replayer *replayer, struct visit *visit, struct error *error)
{
	const struct cases *cases = &replayer->revisions.project->selected;
	struct cases due = {0};
	if (!replayer->last_runs) {
		replayer->last_runs = xcalloc(cases->count, sizeof *replayer->last_runs);
		replayer->written = json_object();
	}
	forget_concerned(replayer, visit->commit);
	for (size_t i = 0; i < cases->count; i++)
		if (visit->results[i].fate != FATE_KNOWN && !replayer->last_runs[i].reach.paths)
			APPEND(due, cases->items[i]);
	bool counted = due.count && count_due(replayer, visit, &due, error);
	for (size_t i = 0, next = 0; i < cases->count; i++) {
		bool was_due = next < due.count && due.items[next] == cases->items[i];
		next += was_due;
		if (was_due ? counted : visit->results[i].fate != FATE_KNOWN)
			settle(replayer, visit, i, was_due ? FATE_MEASURED : FATE_UNCHANGED);
	}
	cases_release(&due);
	return loop_may_go_on(error) && !error->message;
}
