/* "tally run -e": it counts and shows, but has no expected numbers to judge by. */
#include "commands/commands.h"
#include "commands/judging.h"
#include "commands/recording.h"
#include "report/json.h"
#include "report/sections.h"
#include "results/environment.h"

static bool check_options(const struct arguments *arguments, struct error *error)
{
	const struct {
		bool is_given;
		const char *name;
	} options[] = {
		{arguments->accept, "--accept"},
		{arguments->rebaseline, "--rebaseline"},
		{arguments->output, "--output"},
		{arguments->profile, "--profile"},
		{arguments->baseline, "--baseline"},
		{arguments->against, "--against"},
		{arguments->strict, "--strict"},
		{arguments->shard, "--shard"},
		{arguments->on, "--on"},
		{arguments->reports.count, "--report"},
	};
	for (size_t i = 0; i < COUNT_OF(options); i++)
		if (options[i].is_given)
			return error_set(error,
				"-e does not go with %s: a one-liner is counted, but neither judged nor kept.",
				options[i].name);
	const char *format = arguments->format;
	return !format || strcmp(format, "text") == 0 || strcmp(format, "json") == 0 ||
		error_set(error, "With -e, --format takes text or json.");
}

static enum exit_code show(const struct project *project, const struct counter *counter, struct error *error)
{
	json_t *environment = environment_describe(counter->php_build, counter->engine->name);
	struct report report = {.suite = &project->suite, .cases = &project->selected, .environment = environment};
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	if (judging_owns_stdout(project)) {
		struct document document = {0};
		sections_add_unjudged(&document, &report);
		terminal_render(&terminal, &out, &document);
		document_release(&document);
	} else {
		json_render(&out, &report);
	}
	json_decref(environment);
	if (!terminal_write(&terminal, &out, error))
		return EXIT_INVALID;
	return report_passes(&report) ? EXIT_PASSED : EXIT_FAILED;
}

enum exit_code command_run_one_liners(struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	struct engine engine = {0};
	struct counter counter = {.counts_twice = arguments->verify, .keeps_output = arguments->show_output};
	bool counted = check_options(arguments, error) && recording_check_options(arguments, "-e", error) &&
		project_read_selection(project, 0, error) && project_read_jobs(project, &counter.jobs, error) &&
		project_open(project, error) && project_start_counter(project, &engine, &counter, error) &&
		project_discover(project, error) && counter_describe(&counter, error) &&
		counter_run(&counter, &project->selected, NULL, error);
	for (size_t i = 0; i < project->selected.count; i++) {
		struct bench_case *bench_case = project->selected.items[i];
		bench_case->measured.present &= project->selection.metrics;
		bench_case->status = bench_case->failure ? STATUS_NOT_MEASURED : STATUS_NEW;
	}
	enum exit_code code = counted ? show(project, &counter, error) : EXIT_INVALID;
	counter_release(&counter);
	engine_release(&engine);
	return code;
}
