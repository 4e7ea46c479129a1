#include "commands/watch/reloading.h"

#include <unistd.h>

#include "base/path.h"
#include "compare/complexity.h"
#include "compare/verdict.h"
#include "discover/configure.h"
#include "discover/discovery.h"
#include "discover/filter.h"
#include "discover/groups.h"
#include "discover/params.h"
#include "process/footprint_file.h"

enum {
	MOST_PATCHED_FILES = 8
};

/* One suite process, and what it has found. */
struct load {
	struct project project; /* its installation, workspace and selection are borrowed */
	struct input_list inputs;
	size_t configuration_inputs; /* how many of them, at the start, it had used before discovery */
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
	load->project.selection.filters = load->project.selection.groups = (struct strings){0};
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

void reloading_drop_spare(struct reloading *reloading)
{
	load_free(reloading->spare);
	reloading->spare = NULL;
}

static void retire(struct reloading *reloading, struct load **place, struct load *successor)
{
	if (*place)
		APPEND(reloading->retired, *place);
	*place = successor;
}

static void note_footprint(struct reloading *reloading, struct load *load)
{
	if (!load->project.process.child.handle)
		return;
	struct footprint footprint = {0};
	const char *directory = load->project.configuration.directory;
	footprint_file_read(&footprint, &load->project.workspace, load->project.process.child.handle->pid);
	if (!directory)
		directory = reloading->project->configuration.directory;
	if (directory)
		inputs_add_footprint(reloading->inputs, &load->inputs, &footprint, directory);
	reloading->has_preloaded_code = footprint.has_preloaded_code;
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
	static const char *const names[] = {
		"tally.php", "phpbench.json", "phpbench.json.dist", "tally.lock", "vendor/autoload.php", "benchmarks"};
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
		depend_on(reloading, load,
			load->project.configuration.reads_phpbench ? PROBE_PHP_FILES : PROBE_BENCHMARKS,
			paths.items[i]);
	strings_release(&paths);
}

static bool configure(struct reloading *reloading, struct load *load, struct error *error)
{
	struct project *project = &load->project;
	bool is_configured = locate(reloading, load, error) &&
		configuration_start_process(&project->configuration, &project->process, &project->installation,
			&project->workspace, error) &&
		project_open(project, error);
	if (project->configuration.bootstrap)
		depend_on(reloading, load, PROBE_FILE, project->configuration.bootstrap);
	note_footprint(reloading, load);
	load->configuration_inputs = load->inputs.count;
	return is_configured;
}

/* `load` is the caller's whether or not this fails. */
static bool take_configured(struct reloading *reloading, struct load **load, struct error *error)
{
	bool has_spare = reloading->spare;
	*load = has_spare ? reloading->spare : load_new(reloading->project);
	reloading->spare = NULL;
	return has_spare || configure(reloading, *load, error);
}

static bool discover_whole(struct reloading *reloading, struct load *load, struct error *error)
{
	depend_on_search(reloading, load);
	return project_discover(&load->project, error);
}

static bool select_cases(struct reloading *reloading, struct load *load, const struct cases *all,
	struct cases *selected, struct error *error)
{
	const struct selection *selection = &reloading->project->selection;
	if (!filter_cases(
		    selected, &(struct suite){.cases = *all}, &selection->filters, &load->project.process, error) ||
		!groups_narrow(selected, all, &selection->groups, error) ||
		!params_check(&reloading->project->arguments->params, selected, all, error)) {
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
	struct load *load;
	input_list_release(&reloading->failure_inputs);
	reloading->is_provisional = false;
	reloading->needs_whole = !take_configured(reloading, &load, error) || !discover_whole(reloading, load, error) ||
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
	project->configuration.on = reloading->project->configuration.on;
	project->configuration.params = &project->arguments->params;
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
	struct load *load;
	bool is_loaded = take_configured(reloading, &load, &ignored) && discover_patch(reloading, load, &ignored) &&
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

/* Returns false if the change cannot be put down to a few benchmark files. */
static bool patch_users(struct reloading *reloading, const struct input *input, const struct roster *roster)
{
	struct strings files = {0};
	bool is_alone = stands_alone(&reloading->whole->project.suite, input->path);
	if (is_alone)
		strings_add(&files, input->path);
	roster_find_users(roster, input, &files, MOST_PATCHED_FILES);
	for (size_t i = 0; i < files.count; i++)
		if (!strings_contain(&reloading->patched_files, files.items[i]))
			strings_add(&reloading->patched_files, files.items[i]);
	bool is_patchable = files.count && reloading->patched_files.count <= MOST_PATCHED_FILES;
	reloading->is_provisional |= !is_alone || files.count > 1;
	reloading->needs_patch = true;
	strings_release(&files);
	return is_patchable;
}

static void note_changes_of(struct reloading *reloading, const struct load *load, const struct roster *roster)
{
	reloading->needs_whole |= load && !is_alive(load);
	for (size_t i = 0; load && !reloading->needs_whole && i < load->inputs.count; i++) {
		const struct input *input = load->inputs.items[i];
		if (input->is_changed)
			reloading->needs_whole = i < load->configuration_inputs || input->kind == PROBE_BENCHMARKS ||
				input->kind == PROBE_PHP_FILES || !patch_users(reloading, input, roster);
	}
}

void reloading_note_changes(struct reloading *reloading, const struct roster *roster)
{
	if (reloading->spare && (!is_alive(reloading->spare) || input_list_has_change(&reloading->spare->inputs)))
		reloading_drop_spare(reloading);
	reloading->needs_whole |= reloading->is_provisional;
	note_changes_of(reloading, reloading->whole, roster);
	note_changes_of(reloading, reloading->patch, roster);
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
	for (size_t i = 0; i < cases->count; i++) {
		struct cases *list = is_patched(reloading, cases->items[i]) ? &patched : &others;
		APPEND(*list, cases->items[i]);
	}
	bool are_judged = verdict_judge(&others, &reloading->whole->project.process, error) &&
		(!patched.count || verdict_judge(&patched, &reloading->patch->project.process, error));
	reloading->needs_whole |= !are_judged;
	cases_release(&others);
	cases_release(&patched);
	return are_judged;
}

void reloading_note_inputs(struct reloading *reloading)
{
	struct load *loads[] = {reloading->whole, reloading->patch};
	for (size_t i = 0; i < COUNT_OF(loads); i++) {
		if (loads[i] && !loads[i]->has_footprint) {
			note_footprint(reloading, loads[i]);
			loads[i]->has_footprint = true;
		}
	}
}

void reloading_prepare_spare(struct reloading *reloading)
{
	if (reloading->spare || reloading->needs_whole || reloading->has_preloaded_code)
		return;
	/* If it fails, so will the load that takes its place, which then gives the reason. */
	struct error ignored = {0};
	reloading->spare = load_new(reloading->project);
	if (!configure(reloading, reloading->spare, &ignored))
		reloading_drop_spare(reloading);
	error_release(&ignored);
}

void reloading_free_retired(struct reloading *reloading)
{
	while (reloading->retired.count)
		load_free(reloading->retired.items[--reloading->retired.count]);
}

void reloading_keep_inputs(const struct reloading *reloading)
{
	const struct load *loads[] = {reloading->whole, reloading->patch, reloading->spare};
	for (size_t i = 0; i < COUNT_OF(loads); i++)
		if (loads[i])
			input_list_keep(&loads[i]->inputs);
	input_list_keep(&reloading->failure_inputs);
}

void reloading_release(struct reloading *reloading)
{
	reloading_free_retired(reloading);
	free(reloading->retired.items);
	load_free(reloading->spare);
	load_free(reloading->patch);
	load_free(reloading->whole);
	strings_release(&reloading->patched_files);
	input_list_release(&reloading->failure_inputs);
}
