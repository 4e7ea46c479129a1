#include "commands/time/suite.h"

#include "results/environment.h"
#include "results/machine.h"
#include "timing/menu.h"

void timed_suite_choose(struct timed_suite *suite, const struct cases *cases)
{
	timings_release(&suite->run.timings);
	for (size_t i = 0; i < cases->count; i++) {
		const struct benchmark *benchmark = cases->items[i]->benchmark;
		struct pace pace = pace_of(benchmark->pace, benchmark->plan, &suite->pace_options);
		APPEND(suite->run.timings, timing_new(cases->items[i], &pace));
	}
}

static bool keep_numbered(struct timings *timings, const char *list, struct error *error)
{
	struct strings ranges = {0};
	bool *is_kept = xcalloc(timings->count + 1, sizeof *is_kept);
	strings_split(&ranges, list, ',');
	bool is_valid = ranges.count;
	for (size_t i = 0; is_valid && i < ranges.count; i++) {
		unsigned long first;
		unsigned long last;
		is_valid = menu_read_range(ranges.items[i], &first, &last) && first <= last && last < timings->count;
		while (is_valid && first <= last)
			is_kept[first++] = true;
	}
	if (!is_valid)
		error_note(error, "--cases takes numbers from 0 to %zu, like 0,3-5, not \"%s\".", timings->count - 1,
			list);
	size_t kept = 0;
	for (size_t i = 0; i < timings->count; i++) {
		if (is_kept[i])
			timings->items[kept++] = timings->items[i];
		else
			timing_free(timings->items[i]);
	}
	timings->count = kept;
	strings_release(&ranges);
	free(is_kept);
	return is_valid;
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
	return !project->arguments->cases || keep_numbered(&suite->run.timings, project->arguments->cases, error);
}

void timed_suite_release(struct timed_suite *suite)
{
	timed_run_release(&suite->run);
	timer_release(&suite->timer);
}
