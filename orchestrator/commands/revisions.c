#include "commands/revisions.h"

#include "base/text.h"
#include "cli/parse.h"
#include "measure/cpus.h"

static bool start_servers(struct revisions *revisions, struct error *error)
{
	return revisions->counter.native.recipe.arguments.count || counter_start(&revisions->counter, error);
}

/* What php.ini preloads would be today's code on both sides. */
static void settle_preloading(struct revisions *revisions)
{
	struct strings *entries = &revisions->stage.configuration.ini_entries;
	for (size_t i = 0; i < entries->count; i++)
		revisions->preloads |= text_starts_with(entries->items[i], "opcache.preload") &&
			strchr(" =", entries->items[i][strlen("opcache.preload")]);
	if (!revisions->preloads)
		strings_add(entries, "opcache.preload=");
}

bool revisions_open(struct revisions *revisions, struct error *error)
{
	struct project *project = revisions->project;
	const struct arguments *arguments = project->arguments;
	revisions->counter = (struct counter){&revisions->stage.configuration, &revisions->engine,
		.jobs = cpus_available(), .counts_twice = arguments->verify, .keeps_output = arguments->show_output,
		.notes_footprints = true};
	if ((arguments->jobs &&
		    !arguments_read_count(
			    "--jobs", arguments->jobs, PROTOCOL_MAX_WORKERS, &revisions->counter.jobs, error)) ||
		!project_open(project, error) ||
		!stage_open(&revisions->stage, &project->configuration, &project->workspace, error))
		return false;
	settle_preloading(revisions);
	return project_find_engine(project, &revisions->engine, error) &&
		(revisions->preloads || start_servers(revisions, error));
}

static void drop_complexity(struct benchmark *benchmark)
{
	if (!benchmark->complexity)
		return;
	benchmark->policy = benchmark->complexity->plain_policy;
	expression_release(&benchmark->complexity->formula);
	free(benchmark->complexity);
	benchmark->complexity = NULL;
}

bool revisions_discover(struct revisions *revisions, struct error *error)
{
	struct project *project = revisions->project;
	project->needs_no_bases = true;
	if (!project_discover(project, error))
		return false;
	for (size_t i = 0; i < project->suite.benchmarks.count; i++) {
		drop_complexity(project->suite.benchmarks.items[i]);
		strings_release(&project->suite.benchmarks.items[i]->stale);
	}
	for (size_t i = 0; i < project->suite.cases.count; i++)
		project->suite.cases.items[i]->expected = (struct metrics){0};
	shard_select(&project->selected, project->shard);
	return stage_survey(&revisions->stage, &project->configuration, &project->suite, &project->installation, error);
}

bool revisions_count(struct revisions *revisions, const struct cases *cases, const struct counter_listener *listener,
	struct side *side, struct error *error)
{
	struct counter *counter = &revisions->counter;
	if (revisions->preloads)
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

void revisions_release(struct revisions *revisions)
{
	counter_release(&revisions->counter);
	engine_release(&revisions->engine);
	stage_release(&revisions->stage);
}
