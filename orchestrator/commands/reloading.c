#include "commands/reloading.h"

#include <unistd.h>

#include "base/path.h"
#include "compare/complexity.h"
#include "compare/verdict.h"
#include "discover/configure.h"
#include "discover/discovery.h"
#include "discover/filter.h"
#include "process/footprint_file.h"

enum {
	MOST_PATCHED_FILES = 8
};

/* One suite process, and what it has found. */
struct load {
	struct project project; /* its installation, workspace and selection are borrowed */
	struct input_list inputs;
	bool has_footprint;
};

static struct load *load_new(const struct project *project)
{
	struct load *load = xcalloc(1, sizeof *load);
	load->project = (struct project){
		.arguments = project->arguments,
		.selection = project->selection,
		.installation = project->installation,
		.workspace = project->workspace,
		.process.notes_footprint = true,
	};
	/* They apply to the cases of two loads together. */
	load->project.selection.filters = (struct strings){0};
	return load;
}

static void load_free(struct load *load)
{
	if (!load)
		return;
	suite_process_stop(&load->project.process);
	cases_release(&load->project.selected);
	suite_release(&load->project.suite);
	configuration_release(&load->project.configuration);
	input_list_release(&load->inputs);
	free(load);
}

static bool is_alive(const struct load *load)
{
	return load->project.process.child.handle && !load->project.process.child.ending.happened;
}

static bool start_process(struct load *load, const struct configuration *configuration, struct error *error)
{
	struct project *project = &load->project;
	return configuration_start_process(
		configuration, &project->process, &project->installation, &project->workspace, error);
}

void reloading_drop_spare(struct reloading *reloading)
{
	load_free(reloading->spare);
	reloading->spare = NULL;
}

/* The spare was started with the ini entries of the configuration. */
static struct load *take_spare(struct reloading *reloading, bool fits)
{
	if (!fits || (reloading->spare && !is_alive(reloading->spare)))
		reloading_drop_spare(reloading);
	struct load *load = reloading->spare ? reloading->spare : load_new(reloading->project);
	reloading->spare = NULL;
	return load;
}

static void retire(struct reloading *reloading, struct load **place, struct load *successor)
{
	if (*place)
		APPEND(reloading->retired, *place);
	*place = successor;
}

static void note_footprint(struct reloading *reloading, struct load *load)
{
	if (!load || load->has_footprint || !load->project.process.child.handle)
		return;
	struct footprint footprint = {0};
	const char *directory = load->project.configuration.directory;
	footprint_file_read(&footprint, &load->project.workspace, load->project.process.child.handle->pid);
	if (!directory)
		directory = reloading->project->configuration.directory;
	if (directory)
		inputs_add_footprint(reloading->inputs, &load->inputs, &footprint, directory);
	reloading->has_preloaded_code |= footprint.has_preloaded_code;
	load->has_footprint = true;
	footprint_release(&footprint);
}

static void depend_on(struct reloading *reloading, struct load *load, enum probe_kind kind, const char *name)
{
	char *here = realpath(".", NULL);
	char *path = path_join(here ? here : "/", name);
	inputs_add(reloading->inputs, &load->inputs, kind, path);
	free(path);
	free(here);
}

/* The orchestrator looks for these itself, so they are in no footprint while they are missing. */
static bool locate(struct reloading *reloading, struct load *load, struct error *error)
{
	static const char *const names[] = {"tally.php", "tally.lock", "vendor/autoload.php", "benchmarks"};
	struct project *project = &load->project;
	const char *named = project->arguments->config;
	if (named)
		depend_on(reloading, load, PROBE_FILE, named);
	reloading->is_misused = !configuration_locate(
		&project->configuration, named, &project->selection.paths, &project->installation, error);
	for (size_t i = 0; !reloading->is_misused && i < COUNT_OF(names); i++) {
		char *path = path_join(project->configuration.directory, names[i]);
		depend_on(reloading, load, PROBE_FILE, path);
		free(path);
	}
	return !reloading->is_misused;
}

static void depend_on_search(struct reloading *reloading, struct load *load)
{
	struct strings paths = {0};
	strings_extend(&paths, &load->project.selection.paths);
	for (size_t i = 0; i < paths.count; i++)
		reloading->is_misused |= access(paths.items[i], F_OK) != 0;
	if (!paths.count)
		discovery_default_paths(&load->project.configuration, &paths);
	for (size_t i = 0; i < paths.count; i++)
		depend_on(reloading, load, PROBE_BENCHMARKS, paths.items[i]);
	strings_release(&paths);
}

static bool discover_whole(struct reloading *reloading, struct load *load, struct error *error)
{
	struct project *project = &load->project;
	if (!locate(reloading, load, error) || !(is_alive(load) || start_process(load, &project->configuration, error)))
		return false;
	bool is_configured = project_open(project, error);
	if (project->configuration.bootstrap)
		depend_on(reloading, load, PROBE_FILE, project->configuration.bootstrap);
	if (is_configured)
		depend_on_search(reloading, load);
	return is_configured && project_discover(project, error);
}

static bool select_cases(struct reloading *reloading, struct load *load, const struct cases *all,
	struct cases *selected, struct error *error)
{
	if (!filter_cases(selected, &(struct suite){.cases = *all}, &reloading->project->selection.filters,
		    &load->project.process, error)) {
		reloading->is_misused = true;
		cases_release(selected);
		return false;
	}
	complexity_add_bases(selected);
	return true;
}

static bool load_whole(struct reloading *reloading, struct cases *selected, struct error *error)
{
	struct configuration *configuration = &reloading->project->configuration;
	struct load *load = take_spare(reloading, !configuration->ini_entries.count);
	input_list_release(&reloading->failure_inputs);
	reloading->has_preloaded_code = false;
	reloading->needs_whole = !discover_whole(reloading, load, error) ||
		!select_cases(reloading, load, &load->project.suite.cases, selected, error);
	if (reloading->needs_whole) {
		note_footprint(reloading, load);
		reloading->failure_inputs = load->inputs;
		load->inputs = (struct input_list){0};
		APPEND(reloading->retired, load);
		return false;
	}
	configuration_release(configuration);
	*configuration = load->project.configuration;
	load->project.configuration = (struct configuration){0};
	retire(reloading, &reloading->whole, load);
	retire(reloading, &reloading->patch, NULL);
	strings_release(&reloading->patched_files);
	return true;
}

static bool discover_patch(struct reloading *reloading, struct load *load, struct error *error)
{
	struct project *project = &load->project;
	const struct configuration *configuration = &reloading->project->configuration;
	if (!locate(reloading, load, error) || !(is_alive(load) || start_process(load, configuration, error)) ||
		!configuration_read(&project->configuration, &project->process, error))
		return false;
	project->process.seconds_per_step = configuration->native_seconds;
	project->configuration.on = configuration->on;
	return discovery_run(
		&project->suite, &project->process, &project->configuration, &reloading->patched_files, error);
}

static bool is_patched(const struct reloading *reloading, const struct bench_case *bench_case)
{
	return strings_contain(&reloading->patched_files, bench_case->benchmark->file);
}

/* Puts the patch's cases where the whole suite has those of their file. */
static void merge(const struct reloading *reloading, const struct cases *patch, struct cases *all)
{
	const struct cases *whole = &reloading->whole->project.suite.cases;
	for (size_t i = 0; i < whole->count; i++) {
		const char *file = whole->items[i]->benchmark->file;
		if (!is_patched(reloading, whole->items[i]))
			APPEND(*all, whole->items[i]);
		else if (!i || strcmp(file, whole->items[i - 1]->benchmark->file) != 0)
			for (size_t j = 0; j < patch->count; j++)
				if (strcmp(file, patch->items[j]->benchmark->file) == 0)
					APPEND(*all, patch->items[j]);
	}
}

/* Only a load of the whole suite can tell whether a class with a new name clashes with another. */
static bool has_known_classes(const struct suite *patch, const struct suite *whole)
{
	bool is_known = true;
	for (size_t i = 0; is_known && i < patch->benchmarks.count; i++) {
		const struct benchmark *benchmark = patch->benchmarks.items[i];
		if (i && strcmp(benchmark->file, patch->benchmarks.items[i - 1]->file) == 0)
			continue;
		is_known = false;
		for (size_t j = 0; !is_known && j < whole->benchmarks.count; j++)
			is_known = strcmp(benchmark->file, whole->benchmarks.items[j]->file) == 0 &&
				json_equal(json_object_get(benchmark->plan, "class"),
					json_object_get(whole->benchmarks.items[j]->plan, "class"));
	}
	return is_known;
}

/* If this fails, a load of the whole suite says why, in the words of a cold run. */
static bool load_patch(struct reloading *reloading, struct cases *selected)
{
	struct error ignored = {0};
	struct cases all = {0};
	struct load *load = take_spare(reloading, true);
	bool is_loaded = discover_patch(reloading, load, &ignored) &&
		has_known_classes(&load->project.suite, &reloading->whole->project.suite);
	if (is_loaded)
		merge(reloading, &load->project.suite.cases, &all);
	is_loaded = is_loaded && select_cases(reloading, load, &all, selected, &ignored);
	if (is_loaded)
		retire(reloading, &reloading->patch, load);
	else
		APPEND(reloading->retired, load);
	cases_release(&all);
	error_release(&ignored);
	return is_loaded;
}

/* Whether the file has benchmarks, and lends none to the classes of other files. */
static bool stands_alone(const struct suite *suite, const char *path)
{
	bool has_benchmarks = false;
	for (size_t i = 0; i < suite->benchmarks.count; i++) {
		const struct benchmark *benchmark = suite->benchmarks.items[i];
		if (strcmp(benchmark->file, path) == 0)
			has_benchmarks = true;
		else if (strcmp(benchmark->declared_in, path) == 0)
			return false;
	}
	return has_benchmarks;
}

static void note_changes_of(
	struct reloading *reloading, const struct load *load, reloading_is_shared *is_shared, void *context)
{
	reloading->needs_whole |= !is_alive(load);
	for (size_t i = 0; !reloading->needs_whole && i < load->inputs.count; i++) {
		const struct input *input = load->inputs.items[i];
		if (!input->is_changed)
			continue;
		if (!strings_contain(&reloading->patched_files, input->path))
			strings_add(&reloading->patched_files, input->path);
		reloading->needs_patch = true;
		reloading->needs_whole = input->kind != PROBE_FILE ||
			reloading->patched_files.count > MOST_PATCHED_FILES ||
			!stands_alone(&reloading->whole->project.suite, input->path) || is_shared(input, context);
	}
}

void reloading_note_changes(struct reloading *reloading, reloading_is_shared *is_shared, void *context)
{
	if (reloading->whole)
		note_changes_of(reloading, reloading->whole, is_shared, context);
	if (reloading->patch)
		note_changes_of(reloading, reloading->patch, is_shared, context);
}

bool reloading_is_due(const struct reloading *reloading)
{
	return !reloading->whole || reloading->needs_whole || reloading->needs_patch;
}

bool reloading_run(struct reloading *reloading, struct cases *selected, struct error *error)
{
	bool may_patch = reloading->whole && !reloading->needs_whole;
	reloading->needs_patch = false;
	return (may_patch && load_patch(reloading, selected)) || load_whole(reloading, selected, error);
}

bool reloading_judge(struct reloading *reloading, const struct cases *cases, struct error *error)
{
	struct cases patched = {0};
	struct cases others = {0};
	for (size_t i = 0; i < cases->count; i++)
		APPEND(*(is_patched(reloading, cases->items[i]) ? &patched : &others), cases->items[i]);
	bool are_judged = verdict_judge(&others, &reloading->whole->project.process, error) &&
		(!patched.count || verdict_judge(&patched, &reloading->patch->project.process, error));
	reloading->needs_whole |= !are_judged;
	cases_release(&others);
	cases_release(&patched);
	return are_judged;
}

void reloading_note_inputs(struct reloading *reloading)
{
	note_footprint(reloading, reloading->whole);
	note_footprint(reloading, reloading->patch);
}

static void free_retired(struct reloading *reloading)
{
	while (reloading->retired.count)
		load_free(reloading->retired.items[--reloading->retired.count]);
}

void reloading_tidy(struct reloading *reloading)
{
	free_retired(reloading);
	input_list_keep(&reloading->failure_inputs);
	if (reloading->whole)
		input_list_keep(&reloading->whole->inputs);
	if (reloading->patch)
		input_list_keep(&reloading->patch->inputs);
	if (reloading->spare)
		return;
	/* A spare that could not start is replaced when it is needed, and that attempt gives the reason. */
	struct error ignored = {0};
	reloading->spare = load_new(reloading->project);
	if (!start_process(reloading->spare, &reloading->project->configuration, &ignored))
		reloading_drop_spare(reloading);
	error_release(&ignored);
}

void reloading_release(struct reloading *reloading)
{
	free_retired(reloading);
	free(reloading->retired.items);
	load_free(reloading->spare);
	load_free(reloading->patch);
	load_free(reloading->whole);
	strings_release(&reloading->patched_files);
	input_list_release(&reloading->failure_inputs);
}
