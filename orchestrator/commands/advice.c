#include "commands/advice.h"

#include "base/path.h"
#include "base/text.h"
#include "report/github.h"
#include "results/gather.h"

static const char RESULTS[] = "tmp/tally";

static void add_option(struct buffer *out, const char *name, const char *value)
{
	if (!value)
		return;
	buffer_printf(out, " --%s=", name);
	text_quote_for_shell(out, value);
}

static void add_each(struct buffer *out, const char *name, const struct strings *values)
{
	for (size_t i = 0; i < values->count; i++)
		add_option(out, name, values->items[i]);
}

static void add_operand(struct buffer *out, const char *operand)
{
	buffer_add(out, operand[0] == '-' ? " ./" : " ");
	text_quote_for_shell(out, operand);
}

static void add_metrics(struct buffer *out, unsigned metrics)
{
	const char *separator = " --metrics=";
	for (enum metric metric = 0; metrics != ALL_METRICS && metric < METRIC_COUNT; metric++) {
		if (metrics & 1U << metric) {
			buffer_printf(out, "%s%s", separator, metric_names[metric]);
			separator = ",";
		}
	}
}

/* The paths are left out where the command finds those benchmarks without them. */
static void add_paths(struct buffer *out, const struct project *project, bool needs_all)
{
	const struct strings *given = &project->selection.paths;
	struct strings known = {0};
	bool needed = project->configuration.depends_on_paths || !project_known_paths(project, &known) ||
		!project_paths_lie_in(given, &known);
	for (size_t i = 0; needed && i < given->count; i++)
		add_operand(out, given->items[i]);
	for (size_t i = 0; needed && needs_all && !project_has_all_paths(project) && i < known.count; i++)
		add_operand(out, path_shown(known.items[i]));
	strings_release(&known);
}

static void begin_command(struct buffer *out, const struct project *project, const char *command)
{
	text_quote_for_shell(out, project->installation.command);
	buffer_printf(out, " %s", command);
	add_option(out, "config", project->arguments->config);
	add_option(out, "on", project->arguments->on ? project->arguments->on : project->configuration.on);
}

static void begin_run(struct buffer *out, const struct project *project, bool needs_all)
{
	begin_command(out, project, "run");
	add_option(out, "engine", project->arguments->engine);
	if (!needs_all || project_has_all_metrics(project))
		add_metrics(out, project->selection.metrics);
	add_paths(out, project, needs_all);
}

char *advice_rerun(const struct project *project, const char *against)
{
	struct buffer out = {0};
	begin_run(&out, project, false);
	add_option(&out, "against", against);
	add_each(&out, "params", &project->arguments->params);
	buffer_add(&out, project->arguments->verify ? " --verify" : "");
	return buffer_detach(&out);
}

char *advice_rerun_recorded(const struct project *project, const char *name, const char *against)
{
	struct buffer out = {0};
	begin_command(&out, project, "run");
	add_option(&out, "on", project->arguments->on || strcmp(name, DEFAULT_NAME) == 0 ? NULL : name);
	add_option(&out, "against", against);
	return buffer_detach(&out);
}

/* A preset is chosen from all data sets of its benchmark. */
static bool lacks_data_sets(const struct bench_case *bench_case)
{
	const struct benchmark *benchmark = bench_case->benchmark;
	if (!benchmark->complexity || bench_case->status != STATUS_SLOWER)
		return false;
	for (size_t i = 0; i < benchmark->cases.count; i++)
		if (!benchmark->cases.items[i]->has_result)
			return true;
	return false;
}

/* Whether accept can work with the results of this selection, given all its shards. */
static bool selection_suffices(const struct project *project, bool rebaselines)
{
	for (size_t i = 0; i < project->selected.count; i++)
		if (lacks_data_sets(project->selected.items[i]))
			return false;
	bool has_all_cases = project->shard.total > 1
		? !project->selection.filters.count && !project->selection.groups.count
		: project->selected.count == project->suite.cases.count;
	return !rebaselines || (has_all_cases && project_has_all_paths(project) && project_has_all_metrics(project));
}

static bool holds_benchmarks(const char *directory, const struct suite *suite)
{
	char *real = realpath(directory, NULL);
	bool holds = false;
	for (size_t i = 0; real && !holds && i < suite->benchmarks.count; i++)
		holds = path_within(suite->benchmarks.items[i]->file, real);
	free(real);
	return holds;
}

/* Accept refuses a directory that also holds another run's results, or code. Then it gets the run's one file. */
static void add_output(struct buffer *out, const struct project *project, const char *directory)
{
	char *file = results_path(directory, project->selection.name, (struct shard){1, 1});
	bool is_shared = gather_finds_others(directory, file) || holds_benchmarks(directory, &project->suite);
	add_operand(out, is_shared ? file : directory);
	free(file);
}

/* Results record what their run selected, but not what compare then narrowed them down to. */
static void add_narrowing(struct buffer *out, const struct project *project)
{
	const struct arguments *arguments = project->arguments;
	if (arguments->metrics.count)
		add_metrics(out, project->selection.metrics);
	add_each(out, "filter", &arguments->filters);
	add_each(out, "group", &arguments->groups);
}

char *advice_accept(const struct gate *gate, const char *kept)
{
	const struct project *project = gate->project;
	const struct arguments *arguments = project->arguments;
	bool rebaselines = gate->environment_changes.count;
	bool suffices = kept && selection_suffices(project, rebaselines);
	char *download = suffices ? github_download_command(RESULTS) : NULL;
	bool recounts = !download && (!suffices || project->shard.total > 1);
	struct buffer out = {0};
	if (download) {
		buffer_printf(&out, "%s\n", download);
	} else if (recounts) {
		begin_run(&out, project, rebaselines);
		buffer_printf(&out, " --output=%s\n", RESULTS);
	}
	begin_command(&out, project, "accept");
	/* The download also brings the results of a matrix's other jobs. */
	if (download && !arguments->on && !project->configuration.on && json_object_size(gate->lock.environments) > 1)
		add_option(&out, "on", DEFAULT_NAME);
	buffer_add(&out, rebaselines ? " --rebaseline" : "");
	if (!recounts && arguments->command == COMMAND_COMPARE)
		add_narrowing(&out, project);
	const char *results = download || recounts ? RESULTS : kept;
	if (recounts || (!download && arguments->command == COMMAND_RUN))
		add_output(&out, project, results);
	else
		add_operand(&out, results);
	add_paths(&out, project, rebaselines);
	free(download);
	return buffer_detach(&out);
}
