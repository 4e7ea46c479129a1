#include "commands/profiling.h"

bool profiling_run(const struct project *project, const struct configuration *configuration, const struct cases *cases,
	struct error *error)
{
	struct engine engine = {.simulates_caches = true,
		.attribution = ATTRIBUTE_TO_PHP,
		.installation = &project->installation,
		.workspace = &project->workspace};
	struct counter counter = {.configuration = configuration, .engine = &engine};
	struct bench_case *stand_ins = xcalloc(cases->count, sizeof *stand_ins);
	struct cases counted = {0};
	for (size_t i = 0; i < cases->count; i++) {
		stand_ins[i] = case_stand_in(cases->items[i]);
		APPEND(counted, &stand_ins[i]);
	}
	bool has_run = !cases->count ||
		(project_read_jobs(project, &counter.jobs, error) && engine_find(&engine, error) &&
			counter_start(&counter, error) && counter_run(&counter, &counted, NULL, error));
	for (size_t i = 0; i < cases->count; i++) {
		call_profile_free(cases->items[i]->profile);
		cases->items[i]->profile = stand_ins[i].profile;
		stand_ins[i].profile = NULL;
		case_release_result(&stand_ins[i]);
	}
	counter_release(&counter);
	engine_release(&engine);
	cases_release(&counted);
	free(stand_ins);
	return has_run;
}
