#include "commands/project.h"

#include <errno.h>
#include <unistd.h>

#include "base/path.h"
#include "base/suggest.h"
#include "base/text.h"
#include "cli/parse.h"
#include "compare/complexity.h"
#include "discover/configure.h"
#include "discover/discovery.h"
#include "discover/filter.h"
#include "discover/groups.h"
#include "discover/home.h"
#include "discover/one_liners.h"
#include "discover/params.h"
#include "measure/cpus.h"
#include "process/orphans.h"
#include "results/lock.h"

static bool read_metrics(const struct strings *lists, unsigned *metrics, struct error *error)
{
	struct strings names = {0};
	for (size_t i = 0; i < lists->count; i++)
		strings_split(&names, lists->items[i], ',');
	for (size_t i = 0; i < names.count; i++) {
		struct suggestion suggestion = {.typed = names.items[i] + strspn(names.items[i], " ")};
		enum metric metric = 0;
		for (; metric < METRIC_COUNT && strcmp(suggestion.typed, metric_names[metric]) != 0; metric++)
			suggestion_consider(&suggestion, metric_names[metric]);
		*metrics |= 1U << metric;
		char *hint = suggestion_sentence(&suggestion, "");
		if (metric == METRIC_COUNT)
			error_note(error, "--metrics takes instructions, cycles and memory, not \"%s\".%s",
				suggestion.typed, hint);
		free(hint);
	}
	if (!names.count)
		error_note(error, "--metrics needs a metric: instructions, cycles or memory.");
	strings_release(&names);
	return !error->message;
}

/* Cases that the source does not declare must not reach its expected numbers, nor pass for the suite. */
static bool check_changes_to_suite(const struct arguments *arguments, struct error *error)
{
	if (arguments->params.count && (arguments->accept || arguments->output) && arguments->command == COMMAND_RUN)
		return error_set(error, "--params does not go with %s: its cases are not those of the suite.",
			arguments->accept ? "--accept" : "--output");
	if (arguments->setups.count && !arguments->one_liners.count)
		return error_set(error, "--setup goes with -e. A benchmark has #[Before] for that.");
	if (arguments->one_liners.count && arguments->operands.count)
		return error_set(error, "-e does not go with a path like \"%s\". Put the code in quotes.",
			arguments->operands.items[0]);
	if (arguments->one_liners.count &&
		(arguments->filters.count || arguments->groups.count || arguments->params.count))
		return error_set(error,
			"-e takes the place of the suite, so it does not go with --filter, --group or --params.");
	if (arguments->one_liners.count && arguments->chains.count)
		return error_set(error, "-e does not go with --chain.");
	return params_check_form(&arguments->params, error);
}

bool project_read_selection(struct project *project, size_t skipped_operands, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	struct selection *selection = &project->selection;
	for (size_t i = skipped_operands; i < arguments->operands.count; i++)
		strings_add(&selection->paths, arguments->operands.items[i]);
	strings_extend(&selection->filters, &arguments->filters);
	strings_extend(&selection->groups, &arguments->groups);
	selection->name = xstrdup(arguments->on ? arguments->on : DEFAULT_NAME);
	selection->metrics = arguments->metrics.count ? 0 : ALL_METRICS;
	if (!environment_name_is_valid(selection->name))
		return error_set(error,
			"--on takes a name of up to 64 letters, digits and . _ + -, like php-8.4, not \"%s\".",
			selection->name);
	return (!arguments->metrics.count || read_metrics(&arguments->metrics, &selection->metrics, error)) &&
		shard_parse(&project->shard, arguments->shard, error) && check_changes_to_suite(arguments, error);
}

bool project_read_jobs(const struct project *project, unsigned *jobs, struct error *error)
{
	const char *given = project->arguments->jobs;
	*jobs = cpus_available();
	return !given || arguments_read_count("--jobs", given, PROTOCOL_MAX_WORKERS, jobs, error);
}

char *project_find_directory(const struct project *project, struct error *error)
{
	struct configuration configuration = {0};
	bool found = configuration_locate(
		&configuration, project->arguments->config, &project->selection.paths, &project->installation, error);
	char *directory = found ? xstrdup(configuration.directory) : NULL;
	configuration_release(&configuration);
	return directory;
}

bool project_begin(struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	installation_limit_resources();
	return installation_read(&project->installation, error) &&
		configuration_locate(&project->configuration, arguments->config, &project->selection.paths,
			&project->installation, error) &&
		workspace_open(&project->workspace, project->installation.cache, error) &&
		configuration_start_process(
			&project->configuration, &project->process, &project->installation, &project->workspace, error);
}

bool project_open(struct project *project, struct error *error)
{
	return (project->workspace.path || project_begin(project, error)) &&
		configuration_load(
			&project->configuration, &project->process, &project->installation, &project->workspace, error);
}

bool project_find_engine(const struct project *project, struct engine *engine, struct error *error)
{
	*engine = (struct engine){
		.is_callgrind = project->arguments->engine && strcmp(project->arguments->engine, "callgrind") == 0,
		.simulates_caches = engine->attribution || project->selection.metrics & 1U << METRIC_CYCLES,
		.attribution = engine->attribution,
		.installation = &project->installation,
		.workspace = &project->workspace,
	};
	return engine_find(engine, error);
}

bool project_start_counter(
	const struct project *project, struct engine *engine, struct counter *counter, struct error *error)
{
	counter->configuration = &project->configuration;
	counter->engine = engine;
	return project_find_engine(project, engine, error) && counter_start(counter, error);
}

/* The user did not type these, so the message must say where they come from. */
static bool check_configured_paths(const struct configuration *configuration, struct error *error)
{
	for (size_t i = 0; i < configuration->paths.count; i++) {
		const char *path = configuration->paths.items[i];
		if (access(path, F_OK) == 0)
			continue;
		const char *cause = strerror(errno);
		return error_set(error, "%s: Cannot read %s, named in %s: %s.", path_shown(configuration->file),
			path_shown(path), configuration->reads_phpbench ? "its paths" : "withPaths()", cause);
	}
	return true;
}

/* A watch loads the suite again and again, but says each thing once. */
static void show_notes(const struct strings *notes)
{
	static struct strings shown;
	struct buffer out = {0};
	for (size_t i = 0; i < notes->count; i++) {
		if (strings_contain(&shown, notes->items[i]))
			continue;
		strings_add(&shown, notes->items[i]);
		text_indent(&out, "Note: ", notes->items[i]);
	}
	fputs(buffer_text(&out), stderr);
	buffer_release(&out);
}

static bool find_suite(struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	if (arguments->one_liners.count)
		return one_liners_discover(&project->suite,
			(struct one_liners){&arguments->one_liners, &arguments->setups}, &project->process,
			&project->configuration, &project->workspace, error);
	if (!project->selection.paths.count && !check_configured_paths(&project->configuration, error))
		return false;
	struct strings paths = {0};
	strings_extend(&paths, &project->selection.paths);
	if (!paths.count)
		discovery_default_paths(&project->configuration, &paths);
	bool found = discovery_run(&project->suite, &project->process, &project->configuration, &paths, error) &&
		home_check(&project->configuration, &project->suite, error);
	strings_release(&paths);
	show_notes(&project->suite.notes);
	return found;
}

bool project_discover(struct project *project, struct error *error)
{
	const struct selection *selection = &project->selection;
	struct cases *selected = &project->selected;
	project->configuration.on = strcmp(selection->name, DEFAULT_NAME) == 0 ? NULL : selection->name;
	project->configuration.params = &project->arguments->params;
	project->configuration.chains = project->arguments->chains.count ? &project->arguments->chains : NULL;
	project->configuration.describes_data_sets =
		project->arguments->command == COMMAND_TIME || project->arguments->replays_times;
	/* A watch selects later, from the cases of several loads. */
	bool selects = project->arguments->command != COMMAND_WATCH;
	bool found = find_suite(project, error) &&
		filter_cases(selected, &project->suite, &selection->filters, &project->process, error) &&
		groups_narrow(selected, &project->suite.cases, &selection->groups, error) &&
		(!selects || params_check(&project->arguments->params, selected, &project->suite.cases, error));
	if (found && !project->needs_no_bases)
		complexity_add_bases(&project->selected);
	return found;
}

static bool lies_in_any(const char *path, const struct strings *roots)
{
	char *real = realpath(path, NULL);
	bool within = false;
	for (size_t i = 0; real && !within && i < roots->count; i++) {
		char *root = realpath(roots->items[i], NULL);
		within = root && path_within(real, root);
		free(root);
	}
	free(real);
	return within;
}

bool project_paths_lie_in(const struct strings *paths, const struct strings *roots)
{
	for (size_t i = 0; i < paths->count; i++)
		if (!lies_in_any(paths->items[i], roots))
			return false;
	return true;
}

bool project_known_paths(const struct project *project, struct strings *paths)
{
	const struct configuration *configuration = &project->configuration;
	discovery_default_paths(configuration, paths);
	if (!configuration->paths.count && strcmp(paths->items[0], configuration->directory) == 0)
		strings_release(paths);
	return paths->count;
}

bool project_has_all_paths(const struct project *project)
{
	struct strings known = {0};
	const struct strings *given = &project->selection.paths;
	bool has_all = !given->count || !project_known_paths(project, &known) || project_paths_lie_in(&known, given);
	strings_release(&known);
	return has_all;
}

bool project_has_all_metrics(const struct project *project)
{
	for (size_t i = 0; i < project->suite.cases.count; i++)
		if (project->suite.cases.items[i]->expected.present & ~project->selection.metrics)
			return false;
	return true;
}

void project_close(struct project *project)
{
	suite_process_dismiss(&project->process);
	cases_release(&project->selected);
	suite_release(&project->suite);
	suite_process_stop(&project->process);
	orphans_end();
	workspace_close(&project->workspace);
	configuration_release(&project->configuration);
	selection_release(&project->selection);
}
