#include "commands/revisions.h"

static bool start_servers(struct revisions *revisions, struct error *error)
{
	return revisions->counter.native.recipe.arguments.count || counter_start(&revisions->counter, error);
}

static bool open_stage(struct revisions *revisions, struct error *error)
{
	struct project *project = revisions->project;
	const struct arguments *arguments = project->arguments;
	revisions->counter = (struct counter){&revisions->stage.configuration, &revisions->engine,
		.counts_twice = arguments->verify, .keeps_output = arguments->show_output, .notes_footprints = true};
	return project_read_jobs(project, &revisions->counter.jobs, error) &&
		stage_open(&revisions->stage, &project->configuration, &project->workspace, error);
}

bool revisions_open(struct revisions *revisions, struct error *error)
{
	return project_open(revisions->project, error) && open_stage(revisions, error) &&
		project_find_engine(revisions->project, &revisions->engine, error) &&
		(revisions->stage.preloads || start_servers(revisions, error));
}

bool revisions_open_for_profiles(struct revisions *revisions, struct error *error)
{
	const struct project *project = revisions->project;
	revisions->engine = (struct engine){.installation = &project->installation, .workspace = &project->workspace};
	if (!open_stage(revisions, error))
		return false;
	revisions_begin_profiling(revisions);
	return stage_survey(&revisions->stage, &project->configuration, &project->suite, &project->installation, error);
}

bool revisions_discover(struct revisions *revisions, struct error *error)
{
	struct project *project = revisions->project;
	project->needs_no_bases = true;
	if (!project_discover(project, error))
		return false;
	suite_forget_expectations(&project->suite);
	return stage_survey(&revisions->stage, &project->configuration, &project->suite, &project->installation, error);
}

bool revisions_count(struct revisions *revisions, const struct cases *cases, const struct counter_listener *listener,
	struct side *side, struct error *error)
{
	struct counter *counter = &revisions->counter;
	if (revisions->stage.preloads)
		counter_release(counter);
	return start_servers(revisions, error) && (counter->php_build || counter_describe(counter, error)) &&
		side_count(side, &revisions->stage, counter, cases, listener, error);
}

void revisions_begin_profiling(struct revisions *revisions)
{
	struct error ignored = {0};
	struct engine *engine = &revisions->engine;
	counter_release(&revisions->counter);
	engine_release(engine);
	engine->is_callgrind = revisions->counter.counts_twice = false;
	engine->simulates_caches = true;
	engine->attribution = ATTRIBUTE_TO_PHP;
	engine_find(engine, &ignored); /* if it is missing, its server will not start */
	error_release(&ignored);
}

void revisions_profile(struct revisions *revisions, const char *commit, const struct cases *cases)
{
	struct side side = {0};
	struct error ignored = {0};
	if (stage_show(&revisions->stage, commit, &ignored))
		revisions_count(revisions, cases, NULL, &side, &ignored);
	for (size_t i = 0; i < side.count; i++) {
		struct bench_case *result = &side.items[i].result;
		struct call_profile **profile = commit ? &cases->items[i]->earlier_profile : &cases->items[i]->profile;
		if (result->failure || *profile)
			continue;
		*profile = result->profile;
		result->profile = NULL;
	}
	side_release(&side);
	error_release(&ignored);
}

void revisions_release(struct revisions *revisions)
{
	counter_release(&revisions->counter);
	engine_release(&revisions->engine);
	stage_release(&revisions->stage);
}
