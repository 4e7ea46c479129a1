#include "commands/profiling.h"

#include "cli/parse.h"
#include "measure/cpus.h"

bool profiling_run(const struct project *project, const struct configuration *configuration, const struct cases *cases,
	struct error *error)
{
	struct engine engine = {.simulates_caches = true,
		.attribution = ATTRIBUTE_TO_PHP,
		.installation = &project->installation,
		.workspace = &project->workspace};
	struct counter counter = {configuration, &engine, .jobs = cpus_available()};
	struct bench_case *stand_ins = xcalloc(cases->count, sizeof *stand_ins);
	struct cases counted = {0};
	for (size_t i = 0; i < cases->count; i++) {
		stand_ins[i] = case_stand_in(cases->items[i]);
		APPEND(counted, &stand_ins[i]);
	}
	const char *jobs = project->arguments->jobs;
	bool has_run = !cases->count ||
		((!jobs || arguments_read_count("--jobs", jobs, PROTOCOL_MAX_WORKERS, &counter.jobs, error)) &&
			engine_find(&engine, error) && counter_start(&counter, error) &&
			counter_run(&counter, &counted, NULL, error));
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
