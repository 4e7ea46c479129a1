#include "commands/load/record.h"

#include <inttypes.h>
#include <limits.h>

#include "cli/parse.h"
#include "history/kept.h"
#include "history/load_record.h"

static const char LAST[] = "last";

bool load_record_begin(struct recording *recording, const struct project *project, struct error *error)
{
	char *directory = recording_check_options(project->arguments, NULL, error)
		? project_find_directory(project, error)
		: NULL;
	if (directory)
		recording_describe(recording, project, directory);
	free(directory);
	return !error->message;
}

void load_record_save(struct recording *recording, struct load_run *run, const struct load_limits *limits)
{
	/* A paired machine may have sent one. */
	json_decref(run->history);
	run->history = NULL;
	if (!recording->is_described)
		return;
	json_t *environment = load_environment(run);
	struct record record = recording_new(recording, INSTRUMENT_LOAD, environment);
	json_decref(environment);
	/* An import knows the run by it. */
	record.facts.started_at = run->started_at;
	facts_add_limits(&record.facts, run, limits);
	if (recording->is_kept) {
		json_t *kept = kept_describe_facts(&record.facts);
		run->history = json_deep_copy(kept);
		json_decref(kept);
	}
	struct error fault = {0};
	if (!record_add_load(&record, run, &fault))
		error_note(&recording->problem, "The history cannot take it: %s.", fault.message);
	error_release(&fault);
	recording_save(recording, &record);
}

bool load_record_is_named(const char *name)
{
	return strcmp(name, LAST) == 0 || !name[strspn(name, "0123456789")];
}

static bool has_measured(const struct record *record, const struct load_plan *plan)
{
	for (size_t i = 0; i < record->results.count; i++) {
		const struct result *result = &record->results.items[i];
		for (size_t j = 0; !route_result_has_failed(result) && j < plan->routes.count; j++)
			if (strcmp(result->id, plan->routes.items[j].name) == 0)
				return true;
	}
	return false;
}

/* `number` is 0 for the last. */
static bool find_record(struct record *record, const struct store *store, unsigned number, const struct load_plan *plan,
	struct error *error)
{
	struct runs runs = {0};
	bool is_found = false;
	store_list_runs(store, &runs, error);
	for (size_t i = runs.count; !is_found && !error->message && i--;) {
		if (runs.items[i].instrument != INSTRUMENT_LOAD || (number && runs.items[i].id != number))
			continue;
		record_release(record);
		is_found = store_read_run(store, runs.items[i].id, record, error) &&
			(number || has_measured(record, plan));
	}
	runs_release(&runs);
	if (!is_found && number)
		return error_set(error,
			"Run %u is no load test of this project. \"tally history\" lists the runs; for a file, write ./%u.",
			number, number);
	return is_found ||
		error_set(error,
			"The history has no load test of these routes, so --compare=last has nothing to compare with.");
}

bool load_record_find(struct load_run *run, char **name, const struct project *project, const struct load_plan *plan,
	struct error *error)
{
	const struct arguments *arguments = project->arguments;
	struct store store = {0};
	struct record record = {0};
	unsigned number = 0;
	*run = (struct load_run){0};
	char *directory = project_find_directory(project, error);
	bool is_read = directory &&
		(strcmp(arguments->compare, LAST) == 0 ||
			arguments_read_count("--compare", arguments->compare, UINT_MAX, &number, error)) &&
		store_open(&store, arguments->history, directory, STORE_READ, error) &&
		find_record(&record, &store, number, plan, error) && revive_load(run, &record, error);
	*name = xformat("run %" PRId64 " of the history", record.facts.id);
	record_release(&record);
	store_close(&store);
	free(directory);
	return is_read;
}
