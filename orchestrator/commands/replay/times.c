#include "commands/replay/replayer.h"
#include "commands/time/side.h"
#include "process/loop.h"
#include "results/environment.h"
#include "statistics/summary.h"

bool replayer_open_for_times(struct replayer *replayer, struct error *error)
{
	struct project *project = replayer->revisions.project;
	struct stage *stage = &replayer->revisions.stage;
	struct timer *timer = &replayer->timer;
	*timer = (struct timer){&stage->configuration, &project->installation, .workspace = &project->workspace};
	bool opened = pace_options_read(&replayer->pace_options, project->arguments, error) &&
		project_open(project, error) &&
		stage_open(stage, &project->configuration, &project->workspace, error) &&
		revisions_discover(&replayer->revisions, error) &&
		(!stage->preloads || stage_show(stage, NULL, error)) && timer_start(timer, error) &&
		timer_describe(timer, error);
	if (opened)
		replayer->environment = environment_describe(timer->php_build, "clock");
	timer_release(timer);
	return opened;
}

/* One call each, in a process of its own, so that the timing proper begins as that of "tally time" does. */
static bool examine(struct replayer *replayer, struct side *side, const struct timings *timings, struct error *error)
{
	struct examiner examiner;
	examiner_start(&examiner, &replayer->timer, &replayer->revisions.stage);
	for (size_t i = 0; i < side->count && !error->message; i++) {
		struct timing *trial = timing_new(&side->items[i].result, &timings->items[i]->pace);
		trial->pace.calls = 1;
		trial->pace.warmup_calls = 0;
		if (examiner_try(&examiner, &side->items[i], trial, 1, error) && trial->failure)
			timing_fail(timings->items[i], "%s", trial->failure);
		timing_free(trial);
	}
	examiner_release(&examiner);
	return !error->message;
}

static void settle(struct replayer *replayer, struct visit *visit, size_t index, struct timing *timing,
	struct side_case *side_case)
{
	side_name_users_files(&replayer->revisions.stage, &timing->failure, true);
	timing->bench_case = side_case->original;
	if (timing->failure && !side_case->lacks_symbol) {
		case_release_result(side_case->original);
		case_fail(side_case->original, "%s", timing->failure);
		visit->results[index].cause = side_case->original->failure;
		return;
	}
	recording_add_timing(&replayer->recording, &visit->record, timing, TUKEY_FENCES);
	visit_settle(visit, index, timing->failure ? FATE_TOO_OLD : FATE_MEASURED);
}

static bool time_side(struct replayer *replayer, struct visit *visit, struct side *side, struct error *error)
{
	struct timings timings = {0};
	for (size_t i = 0; i < side->count; i++) {
		const struct benchmark *benchmark = &side->items[i].benchmark;
		struct pace pace = pace_of(benchmark->pace, benchmark->plan, &replayer->pace_options);
		APPEND(timings, timing_new(&side->items[i].result, &pace));
	}
	bool goes_on = timer_configure(&replayer->timer, error) && examine(replayer, side, &timings, error);
	for (size_t i = 0; goes_on && i < timings.count; i++)
		goes_on = replay_log_status(&replayer->log, timings.items[i]->id, error) &&
			sampler_time_in_turn(&replayer->timer, &timings, i, error);
	timer_release(&replayer->timer);
	for (size_t i = 0, next = 0; goes_on && next < timings.count; i++) {
		if (visit->results[i].fate == FATE_KNOWN)
			continue;
		settle(replayer, visit, i, timings.items[next], &side->items[next]);
		next++;
	}
	timings_release(&timings);
	return goes_on;
}

bool replayer_time(struct replayer *replayer, struct visit *visit, struct error *error)
{
	const struct cases *cases = &replayer->revisions.project->selected;
	struct cases due = {0};
	struct side side = {0};
	for (size_t i = 0; i < cases->count; i++)
		if (visit->results[i].fate != FATE_KNOWN)
			APPEND(due, cases->items[i]);
	side_begin(&side, &replayer->revisions.stage, &due);
	bool goes_on = !replayer_show(replayer, visit) || time_side(replayer, visit, &side, error);
	side_release(&side);
	cases_release(&due);
	return goes_on && loop_may_go_on(error);
}
