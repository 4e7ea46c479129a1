#include "commands/recording.h"

#include <math.h>
#include <uv.h>

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "commands/recorded_options.h"
#include "discover/checksums.h"
#include "process/git_command.h"
#include "process/loop.h"
#include "report/json.h"
#include "results/git.h"
#include "results/machine.h"
#include "results/timing_file.h"

enum {
	MOST_TAGS = 100,
	LONGEST_TAG = 200
};

static bool check_tag(const char *tag, struct error *error)
{
	char *shown = text_escaped(tag, TEXT_LINE);
	bool is_plain = *tag && strlen(tag) <= LONGEST_TAG && strcmp(shown, tag) == 0;
	free(shown);
	return is_plain || error_set(error, "--tag takes one line of text, of 1 to %d bytes.", LONGEST_TAG);
}

bool recording_check_options(const struct arguments *arguments, const char *unrecorded, struct error *error)
{
	const char *asking = arguments->history ? "--history" : arguments->tags.count ? "--tag" : NULL;
	if (asking && unrecorded)
		return error_set(error, "%s does not go with %s, which records nothing.", asking, unrecorded);
	if (arguments->history && arguments->no_history)
		return error_set(error, "--history and --no-history do not go together.");
	if (arguments->tags.count > MOST_TAGS)
		return error_set(error, "There are more tags than the limit of %d.", MOST_TAGS);
	for (size_t i = 0; i < arguments->tags.count; i++)
		check_tag(arguments->tags.items[i], error);
	return !error->message;
}

static void describe_tree(struct run_facts *facts, const char *directory)
{
	json_t *state = json_object();
	struct buffer branch = {0};
	git_describe(state, directory);
	facts->commit = xstrdup_or_null(json_string_value(json_object_get(state, "commit")));
	facts->changes = xstrdup_or_null(json_string_value(json_object_get(state, "changes")));
	if (facts->commit && git_answers(directory, WORDS("branch", "--show-current"), &branch) && branch.length)
		facts->branch = text_escaped(branch.bytes, TEXT_LINE);
	buffer_release(&branch);
	json_decref(state);
}

static bool open_store(struct recording *recording, enum store_use use, struct error *error)
{
	if (!recording->store.database &&
		!store_open(
			&recording->store, recording->project->arguments->history, recording->directory, use, error))
		store_close(&recording->store);
	return recording->store.database;
}

void recording_describe(struct recording *recording, const struct project *project, const char *directory)
{
	const struct arguments *arguments = project->arguments;
	bool is_load = arguments->command == COMMAND_LOAD;
	bool is_kept = (arguments->output && !is_load) || arguments->save ||
		((arguments->command == COMMAND_TIME || is_load) && (arguments->format || arguments->reports.count));
	*recording = (struct recording){.project = project,
		.directory = xstrdup(directory),
		.is_kept = is_kept,
		.is_off = arguments->no_history,
		.is_described = !arguments->no_history || is_kept};
	if (!recording->is_described)
		return;
	recording->facts = (struct run_facts){.started_at = clock_microseconds(),
		.command_line = recorded_command_line(project),
		.settings = recorded_settings(project),
		.machine = machine_describe()};
	for (size_t i = 0; i < arguments->tags.count; i++)
		if (!strings_contain(&recording->facts.tags, arguments->tags.items[i]))
			strings_add(&recording->facts.tags, arguments->tags.items[i]);
	describe_tree(&recording->facts, directory);
}

bool recording_begin(struct recording *recording, struct project *project, struct error *error)
{
	recording_describe(recording, project, project->configuration.directory);
	if (!recording->is_described)
		return true;
	/* Saving tries again, and says what is wrong. */
	struct error too_early = {0};
	if (!recording->is_off)
		open_store(recording, STORE_WRITE_AT_ONCE, &too_early);
	error_release(&too_early);
	/* A verdict can do without checksums, but a replay is only for the record. */
	if (project->arguments->command == COMMAND_REPLAY)
		return checksums_ask(&project->selected, &project->process, error);
	checksums_ask(&project->selected, &project->process, &recording->problem);
	return loop_may_go_on(error);
}

struct record recording_new(const struct recording *recording, enum instrument instrument, json_t *environment)
{
	const struct run_facts *facts = &recording->facts;
	struct record record = {.facts = {.instrument = instrument,
					.started_at = facts->started_at,
					.commit = xstrdup_or_null(facts->commit),
					.branch = xstrdup_or_null(facts->branch),
					.changes = xstrdup_or_null(facts->changes),
					.command_line = xstrdup_or_null(facts->command_line),
					.settings = json_copy(facts->settings),
					.environment = json_incref(environment),
					.machine = json_incref(facts->machine)}};
	strings_extend(&record.facts.tags, &facts->tags);
	return record;
}

void record_move_to_commit(struct record *record, const char *commit)
{
	struct run_facts *facts = &record->facts;
	free(facts->commit);
	free(facts->branch);
	free(facts->changes);
	facts->commit = xstrdup(commit);
	facts->branch = facts->changes = NULL;
	facts->is_replayed = true;
}

static json_t *describe_file(const struct project *project, const char *path)
{
	const char *relative = path_within(path, project->configuration.directory);
	return json_text(relative ? relative : path);
}

static json_t *describe_traits(const struct project *project, const struct bench_case *bench_case)
{
	const struct benchmark *benchmark = bench_case->benchmark;
	json_t *traits =
		json_pack("{so si}", "file", describe_file(project, benchmark->declared_in), "line", benchmark->line);
	char *class_file = path_resolve(benchmark->file);
	if (strcmp(class_file, benchmark->declared_in) != 0)
		json_object_set_new(traits, "classFile", describe_file(project, class_file));
	free(class_file);
	if (bench_case->size > 0)
		json_object_set_new(traits, "size", json_real(bench_case->size));
	if (json_object_size(bench_case->parameters))
		json_object_set_new(traits, "parameters", parameters_to_json(bench_case->parameters, bench_case->id));
	if (benchmark->groups.count)
		json_object_set_new(traits, "groups", json_texts(&benchmark->groups));
	return traits;
}

/* It takes the details. */
static struct result *add_result(
	const struct recording *recording, struct record *record, const struct bench_case *bench_case, json_t *details)
{
	const char *checksum = bench_case->benchmark->checksum;
	APPEND(record->results,
		((struct result){xstrdup(bench_case->id), xstrdup(checksum ? checksum : ""), {NAN, NAN, NAN},
			describe_traits(recording->project, bench_case), details}));
	return &record->results.items[record->results.count - 1];
}

static enum status unjudged_status(const struct bench_case *counted)
{
	if (counted->failure)
		return STATUS_NOT_MEASURED;
	return counted->measured.present ? STATUS_NEW : STATUS_SKIPPED;
}

/* The numbers are left out, so that the details of most runs are equal and are stored once. */
static json_t *describe_count(const struct project *project, const struct bench_case *counted)
{
	json_t *details = json_case(counted);
	json_object_del(details, "id");
	json_object_del(details, "measured");
	json_object_del(details, "output");
	if (counted->failure)
		json_object_set_new(details, "cause", recorded_text(project, counted->failure));
	if (counted->failure && counted->output)
		json_object_set_new(details, "output", recorded_text(project, counted->output));
	if (!counted->has_result)
		json_object_set_new(details, "status", json_string(status_names[unjudged_status(counted)].key));
	json_t *allowed = json_object();
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (counted->is_judged && metrics_have(&counted->expected, metric))
			json_object_set_new(allowed, metric_names[metric], json_real(counted->allowed[metric]));
	if (json_object_size(allowed))
		json_object_set(details, "allowed", allowed);
	json_decref(allowed);
	return details;
}

void recording_add_count(const struct recording *recording, struct record *record, const struct bench_case *original,
	const struct bench_case *counted)
{
	const struct project *project = recording->project;
	if (!recording->is_described)
		return;
	struct result *result = add_result(recording, record, original, describe_count(project, counted));
	for (enum metric metric = 0; !counted->failure && metric < METRIC_COUNT; metric++)
		if (metrics_have(&counted->measured, metric) && project->selection.metrics & 1U << metric)
			result->values[metric] = (double)counted->measured.of[metric];
}

void recording_add_timing(
	const struct recording *recording, struct record *record, const struct timing *timing, double outlier_range)
{
	static const char *const keys[VALUE_COUNT] = {"medianNs", "madNs", "memory"};
	if (!recording->is_described)
		return;
	json_t *details = timing_to_json(timing, outlier_range);
	timing_json_redact(details, timing, &recording->project->configuration.environment_variables);
	struct result *result = add_result(recording, record, timing->bench_case, details);
	for (size_t i = 0; timing->samples.count && i < VALUE_COUNT; i++)
		result->values[i] = json_number_value(json_object_get(json_object_get(details, "measured"), keys[i]));
}

struct record recording_of_gate(const struct recording *recording, const struct gate *gate)
{
	const struct project *project = recording->project;
	struct record record = recording_new(recording, INSTRUMENT_COUNT, gate->environment);
	json_t *settings = record.facts.settings;
	json_object_set(settings, "against", gate->against);
	json_object_set_new(settings, "problems", recorded_texts(project, &gate->problems));
	json_object_set_new(settings, "environmentChanges", recorded_texts(project, &gate->environment_changes));
	for (size_t i = 0; i < project->selected.count; i++)
		recording_add_count(recording, &record, project->selected.items[i], project->selected.items[i]);
	return record;
}

struct record recording_of_times(const struct recording *recording, const struct timed_run *run, double outlier_range)
{
	struct record record = recording_new(recording, INSTRUMENT_TIME, run->environment);
	for (size_t i = 0; i < run->timings.count; i++)
		recording_add_timing(recording, &record, run->timings.items[i], outlier_range);
	return record;
}

void recording_save(struct recording *recording, struct record *record)
{
	struct error *problem = &recording->problem;
	size_t added;
	if (!recording->is_off && !problem->message && record->results.count &&
		open_store(recording, STORE_WRITE, problem))
		store_add(&recording->store, record, &added, problem);
	if (!recording->is_off && problem->message) {
		char *cause = text_escaped(problem->message, TEXT_LINE);
		fprintf(stderr, "This run is not recorded. %s\n", cause);
		free(cause);
		recording->is_off = true;
	}
	record_release(record);
}

void recording_release(struct recording *recording)
{
	error_release(&recording->problem);
	store_close(&recording->store);
	run_facts_release(&recording->facts);
	free(recording->directory);
	recording->directory = NULL;
}
