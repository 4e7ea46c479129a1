#include "commands/machine/load_stage.h"

#include <math.h>

#include "base/json.h"
#include "machine/needs.h"
#include "report/load_words.h"

enum {
	USUAL_LEVELS = 5
};

double load_stage_expected_seconds(const struct load_session *session)
{
	const struct load_plan *plan = &session->planning.plan;
	return (double)plan->routes.count * (plan->pace.warm_up + USUAL_LEVELS * plan->pace.level + plan->pace.steady);
}

static void note_settings(struct rating_stage *stage, const struct planning *planning)
{
	const struct load_pace *pace = &planning->plan.pace;
	rating_note(stage->settings, "server", "%s", planning->needs_own_server ? "Tally's own" : "an application");
	rating_note(stage->settings, "phases", "%g, %g and %g s", pace->warm_up, pace->level, pace->steady);
	rating_note(stage->settings, "wait of io", "%d ms", planning->io_delay);
}

static void note_server(struct rating_stage *stage, const struct load_run *run)
{
	const char *sapi = json_text_at(run->server, "sapi");
	rating_note(stage->settings, "mode", "%s", load_mode_names[run->routes.items[0].mode]);
	if (sapi)
		rating_note(stage->facts, "sapi", "%.100s", sapi);
	if (run->workers)
		rating_note(stage->facts, "workers", "%u", run->workers);
}

/* Why a server was not reached may quote its certificate. */
static void hide_server(struct load_route *route)
{
	free(route->origin);
	route->origin = xstrdup("the server");
	if (route->problem && isnan(route->round_trip)) {
		free(route->problem);
		route->problem = xstrdup("The server was not reached.");
	}
}

static bool check_routes(struct rating_stage *stage, const struct load_run *run, struct error *error)
{
	struct buffer failures = {0};
	for (size_t i = 0; i < run->routes.count; i++) {
		struct strings sentences = {0};
		load_add_failures(&run->routes.items[i], &sentences);
		for (size_t j = 0; j < sentences.count; j++)
			buffer_printf(&failures, "%s: %s\n", run->routes.items[i].name, sentences.items[j]);
		if (load_route_has_failed(&run->routes.items[i]))
			rating_stage_give_up(stage, RATING_FAILED, "Not every request succeeded.");
		strings_release(&sentences);
	}
	if (stage->reason)
		error_note(error, "%s", buffer_text(&failures));
	buffer_release(&failures);
	return !stage->reason;
}

bool load_stage_measure(struct survey *survey, struct load_session *session, struct rating *rating, struct error *error)
{
	struct rating_stage *stage = &rating->stages[RATING_LOAD];
	struct load_run *run = &rating->load;
	note_settings(stage, &session->planning);
	if (!needs_generator(survey, stage, error) ||
		(session->planning.needs_own_server && !needs_extension(survey, stage, "pdo_sqlite", error)))
		return false;
	/* The session has a status line of its own. */
	survey_fall_silent(survey);
	if (!load_session_run(session, run, error)) {
		load_run_release(run);
		return rating_stage_give_up(stage, RATING_FAILED, "The standard routes could not be loaded.");
	}
	note_server(stage, run);
	bool has_passed = check_routes(stage, run, error);
	for (size_t i = 0; i < run->routes.count; i++)
		hide_server(&run->routes.items[i]);
	return has_passed;
}
