#include "commands/timed_suite.h"

#include "results/environment.h"
#include "results/machine.h"

void timed_suite_choose(struct timed_suite *suite, const struct cases *cases)
{
	timings_release(&suite->run.timings);
	for (size_t i = 0; i < cases->count; i++) {
		const struct benchmark *benchmark = cases->items[i]->benchmark;
		struct pace pace = pace_of(benchmark->pace, benchmark->plan, &suite->pace_options);
		APPEND(suite->run.timings, timing_new(cases->items[i], &pace));
	}
}

bool timed_suite_open(struct timed_suite *suite, struct error *error)
{
	struct project *project = suite->project;
	project->needs_no_bases = true;
	suite->timer = (struct timer){&project->configuration, &project->installation, &project->workspace,
		.keeps_output = project->arguments->show_output};
	if (!pace_options_read(&suite->pace_options, project->arguments, error) ||
		!project_read_selection(project, 0, error) || !project_open(project, error) ||
		!timer_start(&suite->timer, error) || !project_discover(project, error) ||
		!timer_describe(&suite->timer, error))
		return false;
	suite->run.environment = environment_describe(suite->timer.php_build, "clock");
	suite->run.machine = machine_describe();
	timed_suite_choose(suite, &project->selected);
	return true;
}

void timed_suite_release(struct timed_suite *suite)
{
	timed_run_release(&suite->run);
	timer_release(&suite->timer);
}
