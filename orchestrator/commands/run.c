#include <errno.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/files.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/parse.h"
#include "commands/advice.h"
#include "commands/commands.h"
#include "compare/verdict.h"
#include "measure/counter.h"
#include "measure/cpus.h"
#include "process/message.h"
#include "report/json.h"
#include "report/progress.h"

struct run {
	struct project *project;
	struct engine engine;
	struct counter counter;
	struct progress progress;
	bool shows_progress;
	bool writes_json;
};

static bool judge_case(struct bench_case *bench_case, void *context, struct error *error)
{
	struct run *run = context;
	return verdict_judge(&(struct cases){&bench_case, 1}, &run->project->process, error) &&
		(!run->shows_progress || progress_mark(&run->progress, error));
}

static bool show_status(const struct counter_progress *progress, void *context, struct error *error)
{
	struct run *run = context;
	if (!run->progress.terminal.is_live)
		return true;
	size_t total = run->project->selected.count;
	bool checking = progress->checked < total;
	char *status = xformat("%s %zu / %zu  %s", checking ? "Checked" : "Counted",
		checking ? progress->checked : progress->finished, total,
		progress->running ? progress->running->id : "");
	bool shown = progress_show_status(&run->progress, status, error);
	free(status);
	return shown;
}

static bool count(struct run *run, struct error *error)
{
	const struct cases *cases = &run->project->selected;
	run->progress =
		(struct progress){.terminal = terminal_open(run->writes_json ? stderr : stdout), .cases = cases};
	run->shows_progress = !run->writes_json || run->progress.terminal.is_live;
	struct buffer header = {0};
	if (run->shows_progress)
		buffer_printf(&header, "Tally counts %zu case%s under %s CPU simulation, %u at once.\n\n", cases->count,
			text_plural(cases->count), run->engine.is_callgrind ? "Callgrind's" : "its", run->counter.jobs);
	bool counted = terminal_write(&run->progress.terminal, &header, error) &&
		counter_run(&run->counter, cases, &(struct counter_listener){judge_case, show_status, run}, error);
	if (run->shows_progress)
		progress_end(&run->progress);
	return counted;
}

/* Found out now, and not after all the counting. */
static bool prepare_output(const char *directory, struct error *error)
{
	return directory_make(directory, error) &&
		(access(directory, W_OK) == 0 ||
			error_set(error, "Cannot write to the directory %s: %s.", directory, strerror(errno)));
}

static bool prepare(struct run *run, struct error *error)
{
	struct project *project = run->project;
	const struct arguments *arguments = project->arguments;
	run->writes_json = arguments->format && strcmp(arguments->format, "json") == 0;
	run->engine = (struct engine){
		.is_callgrind = arguments->engine && strcmp(arguments->engine, "callgrind") == 0,
		.simulates_caches = true,
		.installation = &project->installation,
		.workspace = &project->workspace,
	};
	run->counter = (struct counter){
		&project->configuration, &run->engine, cpus_available(), .keeps_output = arguments->show_output};
	return (!arguments->jobs ||
		       arguments_read_count(
			       "--jobs", arguments->jobs, PROTOCOL_MAX_WORKERS, &run->counter.jobs, error)) &&
		project_open(project, error) && engine_find(&run->engine, error) &&
		counter_start(&run->counter, error) && project_discover(project, error) &&
		(!arguments->output || prepare_output(arguments->output, error)) &&
		counter_describe(&run->counter, error);
}

static json_t *describe_environment(const struct run *run)
{
	struct utsname system;
	uname(&system);
	char *php = message_string(run->counter.php_build, "php");
	json_t *environment = json_pack(
		"{so ss ss}", "php", json_text(php), "architecture", system.machine, "engine", run->engine.name);
	free(php);
	return environment;
}

static bool keep_results(const struct report *report, const char *directory, struct error *error)
{
	struct buffer text = {0};
	json_append(&text, json_report(report));
	char *path = path_join(directory, "tally-results.json");
	bool kept = file_replace(path, &text, error);
	free(path);
	buffer_release(&text);
	return kept;
}

static bool show_report(const struct run *run, const struct report *report, struct error *error)
{
	struct terminal terminal = terminal_open(stdout);
	if (run->writes_json) {
		struct buffer text = {0};
		json_append(&text, json_report(report));
		return terminal_write(&terminal, &text, error);
	}
	struct document document = {0};
	report_compose(report, &document);
	bool shown = terminal_show(&terminal, &document, error);
	document_release(&document);
	return shown;
}

static bool report_on(const struct run *run, struct error *error)
{
	const struct project *project = run->project;
	char *rerun = advice_rerun(project);
	char *accept = advice_accept(project);
	struct report report = {&project->suite, &project->selected, describe_environment(run), rerun, accept,
		.passed = verdict_passes(&project->selected), .shows_table = project->arguments->table};
	if (project->arguments->output)
		keep_results(&report, project->arguments->output, error);
	show_report(run, &report, error);
	json_decref(report.environment);
	free(accept);
	free(rerun);
	return !error->message;
}

enum exit_code command_run(struct project *project, struct error *error)
{
	struct run run = {.project = project};
	bool reported = prepare(&run, error) && count(&run, error) && report_on(&run, error);
	counter_release(&run.counter);
	engine_release(&run.engine);
	if (!reported)
		return EXIT_INVALID;
	return verdict_passes(&project->selected) ? EXIT_PASSED : EXIT_FAILED;
}
