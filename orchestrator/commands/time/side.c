#include "commands/time/side.h"

#include "process/footprint_file.h"
#include "timing/rounds.h"

bool timing_try(struct timer *timer, struct timing *timing, unsigned passes, struct error *error)
{
	struct sampler sampler = {.timer = timer, .timing = timing};
	struct pace whole = timing->pace;
	timing->pace = rounds_share_warm_up(&whole, passes);
	if (sampler_prepare(&sampler, error))
		sampler_take(&sampler, error);
	sampler_finish(&sampler, error);
	timing_drop_samples(timing);
	timing->pace = whole;
	timing->processes = 0;
	return !error->message;
}

void examiner_start(struct examiner *examiner, const struct timer *timer, const struct stage *stage)
{
	*examiner = (struct examiner){*timer, {.stage = stage}};
	struct pool *pool = &examiner->timer.pool;
	*pool = (struct pool){0};
	examiner->timer.php_build = NULL;
	recipe_copy(&pool->recipe, &timer->pool.recipe);
	footprint_file_request(&pool->recipe, timer->workspace);
	pool_warm_up(pool);
}

bool examiner_try(struct examiner *examiner, struct side_case *side_case, struct timing *timing, unsigned passes,
	struct error *error)
{
	struct timer *timer = &examiner->timer;
	struct bench_case *result = &side_case->result;
	if (!timing_try(timer, timing, passes, error))
		return false;
	footprint_file_read(&result->footprint, timer->workspace, timer->latest_pid);
	footprint_file_remove(timer->workspace, timer->latest_pid);
	result->failure = timing->failure;
	side_case_examine(side_case, &examiner->novelty);
	timing->failure = result->failure;
	result->failure = NULL;
	return true;
}

void examiner_release(struct examiner *examiner)
{
	novelty_release(&examiner->novelty);
	timer_release(&examiner->timer);
}
