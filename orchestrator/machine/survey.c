#include "machine/survey.h"

#include <math.h>

#include "process/loop.h"

/* For a program that hangs. A slow disk may need minutes to finish what was queued. */
static const double GRACE_SECONDS = 300;

/* A terminal that draws takes processor time from what is measured. */
static const uint64_t TICK_MILLISECONDS = 1000;

struct ticker {
	struct survey *survey;
	const char *activity;
};

double survey_phase(const struct survey_plan *plan, double standard, double quick)
{
	return plan->phase > 0 ? plan->phase : plan->is_quick ? quick : standard;
}

struct number_text survey_duration_text(double seconds)
{
	return seconds < 90 ? number_format("", fmax(1, ceil(seconds)), 0, " s")
			    : number_format("", round(seconds / 60), 0, " min");
}

void survey_enter(struct survey *survey, const char *stage_name, double expected_seconds)
{
	survey->stage_name = stage_name;
	survey->stage_began_at = uv_hrtime();
	survey->stage_seconds = expected_seconds;
	survey->later_seconds -= expected_seconds;
}

void survey_tell(struct survey *survey, const char *activity)
{
	double spent = (double)(uv_hrtime() - survey->stage_began_at) / 1e9;
	double left = fmax(0, survey->stage_seconds - spent) + survey->later_seconds;
	char *status = xformat("%s: %s, %.0f s so far. About %s left in all.", survey->stage_name, activity, spent,
		survey_duration_text(left).text);
	struct error ignored = {0};
	progress_show_status(&survey->progress, status, &ignored);
	error_release(&ignored);
	free(status);
}

void survey_fall_silent(struct survey *survey)
{
	struct error ignored = {0};
	progress_erase_status(&survey->progress, &ignored);
	error_release(&ignored);
}

static void tick(uv_timer_t *timer)
{
	const struct ticker *ticker = timer->data;
	survey_tell(ticker->survey, ticker->activity);
}

bool survey_run(struct survey *survey, const char *activity, struct recipe *recipe, double seconds,
	struct buffer *output, struct error *error)
{
	struct ticker ticker = {survey, activity};
	uv_timer_t *timer = xcalloc(1, sizeof *timer);
	uv_timer_init(uv_default_loop(), timer);
	timer->data = &ticker;
	uv_update_time(uv_default_loop());
	uv_timer_start(timer, tick, TICK_MILLISECONDS, TICK_MILLISECONDS);
	survey->progress.drawn_at = 0;
	survey_tell(survey, activity);
	bool succeeded = child_complete(recipe, 2 * seconds + GRACE_SECONDS, output, error);
	loop_drop(timer);
	return succeeded;
}
