#include "results/timing_file.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "process/message.h"
#include "results/environment.h"
#include "results/file.h"

enum {
	LARGEST_FILE = 256 << 20,
	MOST_PROCESSES = 1 << 24
};

/* No clock gives less but for 0, or more. Within these, every ratio and square of times is finite. */
static const double SHORTEST_TIME = 1e-30;
static const double LONGEST_TIME = 1e18;

static bool read_time(const json_t *number, double *time)
{
	*time = json_number_value(number);
	return json_is_number(number) && (*time == 0 || (*time >= SHORTEST_TIME && *time <= LONGEST_TIME));
}

static bool read_count(const json_t *number, int64_t most, int64_t *count)
{
	*count = json_integer_value(number);
	return message_is_count(number, most);
}

static bool read_text(const json_t *entry, const char *key, char **text)
{
	const json_t *value = json_object_get(entry, key);
	*text = json_is_string(value) ? xstrdup(json_string_value(value)) : NULL;
	return *text || !value;
}

static const json_t *column_at(const json_t *samples, const char *key, size_t index)
{
	return json_array_get(json_object_get(samples, key), index);
}

static bool read_samples(struct timing *timing, const json_t *samples)
{
	static const char *const others[] = {"userNs", "systemNs", "memory", "process"};
	size_t count = json_array_size(json_object_get(samples, "realNs"));
	for (size_t i = 0; i < COUNT_OF(others); i++)
		if (json_array_size(json_object_get(samples, others[i])) != count)
			return false;
	for (size_t i = 0; i < count; i++) {
		struct sample sample;
		int64_t process;
		if (!read_time(column_at(samples, "realNs", i), &sample.real) ||
			!read_time(column_at(samples, "userNs", i), &sample.user) ||
			!read_time(column_at(samples, "systemNs", i), &sample.system) ||
			!read_count(column_at(samples, "memory", i), METRIC_LIMIT, &sample.memory) ||
			!read_count(column_at(samples, "process", i), (int64_t)timing->processes - 1, &process))
			return false;
		sample.process = (unsigned)process;
		APPEND(timing->samples, sample);
	}
	return count > 0;
}

static bool read_step(struct timed_step *step, const json_t *entry, size_t samples)
{
	const json_t *times = json_object_get(entry, "realNs");
	for (size_t i = 0; i < json_array_size(times); i++) {
		double time;
		if (!read_time(json_array_get(times, i), &time))
			return false;
		APPEND(step->real, time);
	}
	return read_text(entry, "name", &step->name) && step->name && step->real.count == samples;
}

static bool read_sampling(struct timing *timing, const json_t *entry)
{
	int64_t processes;
	if (!read_count(json_object_get(entry, "processes"), MOST_PROCESSES, &processes))
		return false;
	timing->processes = (unsigned)processes;
	timing->is_unsteady = json_is_true(json_object_get(entry, "unsteady"));
	timing->pace.is_cold = json_is_true(json_object_get(entry, "cold"));
	timing->pace.has_process_per_sample = json_is_true(json_object_get(entry, "processPerSample"));
	const json_t *reference = json_object_get(entry, "referenceNs");
	bool valid = (!reference || read_time(reference, &timing->reference)) &&
		read_count(json_object_get(entry, "calls"), METRIC_LIMIT, &timing->calls) && timing->calls &&
		read_count(json_object_get(entry, "collections"), METRIC_LIMIT, &timing->collections) &&
		read_time(json_object_get(entry, "collectionNs"), &timing->collection_time) &&
		read_time(json_object_get(entry, "resolutionNs"), &timing->resolution) &&
		read_samples(timing, json_object_get(entry, "samples"));
	const json_t *steps = json_object_get(entry, "steps");
	for (size_t i = 0; valid && i < json_array_size(steps); i++) {
		APPEND(timing->steps, (struct timed_step){0});
		valid = read_step(&timing->steps.items[i], json_array_get(steps, i), timing->samples.count);
	}
	return valid;
}

static bool read_parameters(struct timing *timing, json_t *parameters)
{
	const char *name;
	json_t *value;
	timing->parameters = parameters ? json_object() : NULL;
	json_object_foreach (parameters, name, value) {
		if (!json_is_string(value))
			return false;
		json_object_set_new(timing->parameters, name, message_encode(json_string_value(value)));
	}
	return true;
}

static bool read_assertions(struct timing *timing, const json_t *assertions)
{
	for (size_t i = 0; i < json_array_size(assertions); i++) {
		const char *assertion = json_string_value(json_array_get(assertions, i));
		if (!assertion)
			return false;
		strings_add(&timing->failed_assertions, assertion);
	}
	return true;
}

/* The statistics in the file are not read: they follow from the samples. */
static bool read_timing(struct timing *timing, const json_t *entry)
{
	if (!read_text(entry, "id", &timing->id) || !text_is_line(timing->id) ||
		!read_text(entry, "cause", &timing->failure) || !read_text(entry, "skipReason", &timing->skip_reason) ||
		!read_text(entry, "output", &timing->output) ||
		!read_parameters(timing, json_object_get(entry, "parameters")) ||
		!read_assertions(timing, json_object_get(entry, "failedAssertions")))
		return false;
	timing->process_memory = timing_process_memory(json_object_get(entry, "processMemory"));
	return timing->failure || timing->skip_reason || read_sampling(timing, entry);
}

static bool read_cases(struct timed_run *run, const json_t *cases, struct error *error)
{
	json_t *seen = json_object();
	bool valid = json_is_array(cases) || error_set(error, "is damaged: it has no cases");
	for (size_t i = 0; valid && i < json_array_size(cases); i++) {
		struct timing *timing = xcalloc(1, sizeof *timing);
		APPEND(run->timings, timing);
		if (!read_timing(timing, json_array_get(cases, i)))
			valid = error_set(error, "is damaged, in its case number %zu", i + 1);
		else if (json_object_get(seen, timing->id))
			valid = error_set(error, "is damaged: it has %s twice", timing->id);
		else
			json_object_set_new(seen, timing->id, json_true());
	}
	json_decref(seen);
	return valid;
}

bool timed_run_from_json(struct timed_run *run, const json_t *root, struct error *error)
{
	const char *format = json_string_value(json_object_get(root, "format"));
	json_int_t version = message_integer(root, "version");
	if (!format || strcmp(format, TIMING_FILE_FORMAT) != 0)
		return error_set(error, "%s a timed run of \"tally time --save\"",
			json_object_get(root, "strict") || json_object_get(root, "shard") ? "has counts, and is not"
											  : "is not");
	if (version > TIMING_FILE_VERSION)
		return error_set(error, "was written by a newer Tally");
	run->environment = json_incref(json_object_get(root, "environment"));
	run->machine = json_incref(json_object_get(root, "machine"));
	run->history = json_incref(json_object_get(root, "history"));
	if (version != TIMING_FILE_VERSION || !environment_is_valid(run->environment) ||
		!environment_is_valid(run->machine))
		return error_set(error, "is damaged");
	return read_cases(run, json_object_get(root, "cases"), error);
}

bool timing_file_is_within_limits(const struct buffer *text, struct error *error)
{
	if (text->length > LARGEST_FILE)
		return error_set(error, "is larger than the limit of %d MiB", LARGEST_FILE >> 20);
	return json_count_values(buffer_text(text), text->length) <= RESULTS_MOST_VALUES ||
		error_set(error, "has more than the limit of %d JSON values", RESULTS_MOST_VALUES);
}

bool timing_file_parse(struct timed_run *run, const struct buffer *text, struct error *error)
{
	const char *start = text_skip_byte_order_mark(buffer_text(text));
	size_t length = text->length - (size_t)(start - buffer_text(text));
	if (!timing_file_is_within_limits(text, error))
		return false;
	json_error_t problem;
	json_t *root = json_read_strictly(start, length, &problem);
	if (!root)
		return error_set(error, "is cut short, damaged or not JSON, at line %d", problem.line);
	bool valid = timed_run_from_json(run, root, error);
	json_decref(root);
	return valid;
}

bool timing_file_read(const char *path, struct timed_run *run, struct error *error)
{
	struct buffer text = {0};
	struct error problem = {0};
	bool valid = file_read(path, LARGEST_FILE, &text, error) &&
		(timing_file_parse(run, &text, &problem) || error_set(error, "%s %s.", path, problem.message));
	error_release(&problem);
	buffer_release(&text);
	return valid;
}
