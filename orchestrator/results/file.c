#include "results/file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/path.h"
#include "base/replacement.h"
#include "base/text.h"
#include "process/message.h"
#include "report/json.h"
#include "results/environment.h"
#include "results/explanation_json.h"
#include "results/lock.h"
#include "results/profile_file.h"

enum {
	RESULTS_VERSION = 1,
	MOST_PATHS = 100000,
	MOST_FILTERS = 10000,
	LONGEST_ARGUMENT = 128 << 10 /* Linux passes no longer one to a program */
};

static const char RESULTS_PREFIX[] = "tally-results";
static const char RESULTS_SUFFIX[] = ".json";
static const char HEADER[] = "{\"format\":\"tally-results\",";

void selection_release(struct selection *selection)
{
	strings_release(&selection->paths);
	strings_release(&selection->filters);
	strings_release(&selection->groups);
	free(selection->name);
	*selection = (struct selection){0};
}

/* Shards that found other cases, or weighed them differently, did not split the same suite. */
static json_t *hash_cases(const struct cases *cases)
{
	uint64_t sum = 0;
	for (size_t i = 0; i < cases->count; i++) {
		const struct bench_case *bench_case = cases->items[i];
		sum += hash_text(hash_text(HASH_START, bench_case->id),
			metric_format(METRIC_INSTRUCTIONS, bench_case->expected.of[METRIC_INSTRUCTIONS]).text);
	}
	return json_sprintf("%zu:%016" PRIx64, cases->count, sum);
}

json_t *results_identity(
	const struct selection *selection, const struct cases *cases, unsigned shard_total, json_t *environment)
{
	json_t *metrics = json_array();
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (selection->metrics & 1U << metric)
			json_array_append_new(metrics, json_string(metric_names[metric]));
	json_t *identity = json_pack("{ss so so so so si sO}", "on", selection->name, "paths",
		message_encode_all(&selection->paths), "filters", message_encode_all(&selection->filters), "metrics",
		metrics, "suite", hash_cases(cases), "shards", (int)shard_total, "environment", environment);
	if (selection->groups.count)
		json_object_set_new(identity, "groups", message_encode_all(&selection->groups));
	return identity;
}

static json_t *encode_metrics(const struct metrics *metrics)
{
	json_t *object = json_object();
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (metrics_have(metrics, metric))
			json_object_set_new(object, metric_names[metric], json_integer(metrics->of[metric]));
	return object;
}

static json_t *encode_case(const struct bench_case *bench_case, bool is_against)
{
	/* Whether a case is skipped is for the suite to say. Once it no longer is, these results lack its numbers. */
	if (bench_case->benchmark && bench_case->benchmark->skip_reason)
		return json_pack("{ss}", "cause", "It was skipped in the run that these results are of.");
	if (bench_case->failure)
		return json_pack(
			"{so so}", "cause", json_text(bench_case->failure), "output", json_text(bench_case->output));
	json_t *entry = encode_metrics(&bench_case->measured);
	if (is_against)
		json_object_set_new(entry, "earlier",
			bench_case->expected.present ? encode_metrics(&bench_case->expected) : json_null());
	json_object_set_new(entry, "systemCalls", json_integer(bench_case->system_calls));
	if (bench_case->waiting_percent)
		json_object_set_new(entry, "waitingPercent", json_integer(bench_case->waiting_percent));
	if (bench_case->explanation)
		json_object_set_new(entry, "explanation", explanation_to_json(bench_case->explanation));
	if (bench_case->profile)
		json_object_set_new(entry, "profile", call_profile_to_json(bench_case->profile));
	return entry;
}

void results_encode(
	struct buffer *out, json_t *identity, struct shard shard, const struct cases *cases, json_t *history)
{
	buffer_printf(out, "%s\"version\":%d,\"shard\":%u,\n\"run\":", HEADER, RESULTS_VERSION, shard.index);
	json_append_compact(out, json_incref(identity));
	if (history) {
		buffer_add(out, ",\n\"history\":");
		json_append_compact(out, json_incref(history));
	}
	buffer_add(out, cases ? ",\n\"cases\":{" : ",\n\"cases\":null");
	for (size_t i = 0; cases && i < cases->count; i++) {
		buffer_add(out, i ? ",\n" : "\n");
		json_append_compact(out, json_string(cases->items[i]->id));
		buffer_add(out, ":");
		json_append_compact(out, encode_case(cases->items[i], json_object_get(identity, "against")));
	}
	buffer_add(out, cases ? "\n}}\n" : "}\n");
}

bool results_is_file_name(const char *name)
{
	return text_starts_with(name, RESULTS_PREFIX) && text_ends_with(name, RESULTS_SUFFIX);
}

char *results_path(const char *directory, const char *name, struct shard shard)
{
	struct buffer file = {0};
	buffer_add(&file, RESULTS_PREFIX);
	if (strcmp(name, DEFAULT_NAME) != 0)
		buffer_printf(&file, ".%s", name);
	if (shard.total > 1)
		buffer_printf(&file, "_%u-of-%u", shard.index, shard.total);
	buffer_add(&file, RESULTS_SUFFIX);
	char *path = path_join(directory, file.bytes);
	buffer_release(&file);
	return path;
}

bool results_file_is_absent_or_of(const char *path, const char *format)
{
	char start[128] = {0};
	struct stat status;
	/* A pipe in its place must not block. */
	int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (file < 0)
		return true;
	ssize_t length =
		fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? read(file, start, sizeof start - 1) : -1;
	close(file);
	char *name = xformat("\"%s\"", format);
	char *header = xformat("{\"format\":%s,", name);
	bool is_of_format = length >= 0 && (strstr(start, name) || strncmp(start, header, (size_t)length) == 0);
	free(header);
	free(name);
	return is_of_format;
}

bool results_may_replace(const char *path, struct error *error)
{
	return results_file_is_absent_or_of(path, "tally-results") ||
		error_set(error, "%s is not a results file, so Tally does not replace it.", path);
}

bool results_write(const char *directory, json_t *identity, struct shard shard, const struct cases *cases,
	json_t *history, struct error *error)
{
	struct buffer text = {0};
	results_encode(&text, identity, shard, cases, history);
	char *path = results_path(directory, json_string_value(json_object_get(identity, "on")), shard);
	bool written = directory_make(directory, error) && results_may_replace(path, error) &&
		file_replace(path, &text, error);
	free(path);
	buffer_release(&text);
	return written;
}

static bool is_count(const json_t *number)
{
	return message_is_count(number, METRIC_LIMIT);
}

static struct metrics decode_metrics(const json_t *object)
{
	struct metrics metrics = {0};
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (is_count(json_object_get(object, metric_names[metric])))
			metrics_set(&metrics, metric, message_integer(object, metric_names[metric]));
	return metrics;
}

static bool is_valid_case(const json_t *entry, unsigned metrics, bool is_against)
{
	const json_t *cause = json_object_get(entry, "cause");
	const json_t *calls = json_object_get(entry, "systemCalls");
	const json_t *waiting = json_object_get(entry, "waitingPercent");
	if ((calls && !is_count(calls)) || (waiting && !message_is_count(waiting, 100)))
		return false;
	if (cause)
		return json_is_string(cause);
	bool has_earlier =
		json_is_null(json_object_get(entry, "earlier")) || !(metrics & ~results_earlier(entry).present);
	return !(metrics & ~decode_metrics(entry).present) && (!is_against || has_earlier);
}

static bool read_identity(struct results_file *file)
{
	const char *name;
	json_t *environment;
	json_int_t index;
	json_int_t total;
	if (json_unpack(file->root, "{sI so}", "shard", &index, "run", &file->identity) ||
		json_unpack(file->identity, "{ss sI so}", "on", &name, "shards", &total, "environment", &environment) ||
		index < 1 || index > total || total > MOST_SHARDS)
		return false;
	file->shard = (struct shard){(unsigned)index, (unsigned)total};
	struct selection *selection = &file->selection;
	struct strings metrics = {0};
	selection->name = xstrdup(name);
	message_strings(file->identity, "paths", &selection->paths);
	message_strings(file->identity, "filters", &selection->filters);
	message_strings(file->identity, "groups", &selection->groups);
	message_strings(file->identity, "metrics", &metrics);
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		selection->metrics |= strings_contain(&metrics, metric_names[metric]) << metric;
	strings_release(&metrics);
	const json_t *against = json_object_get(file->identity, "against");
	bool is_named =
		json_is_string(json_object_get(against, "name")) && json_is_string(json_object_get(against, "commit"));
	return (!against || is_named) && selection->metrics && environment_name_is_valid(name) &&
		environment_is_valid(environment);
}

static bool read_cases(struct results_file *file)
{
	json_t *cases = json_object_get(file->root, "cases");
	const char *id;
	json_t *entry;
	json_object_foreach (cases, id, entry)
		if (!is_valid_case(entry, file->selection.metrics, json_object_get(file->identity, "against")))
			return false;
	file->cases = json_is_object(cases) ? cases : NULL;
	return file->cases || json_is_null(cases);
}

/* Each of these costs a pass over the suite. */
static bool check_list(const json_t *root, const char *key, size_t most, struct error *error)
{
	const json_t *list = json_object_get(json_object_get(root, "run"), key);
	if (json_array_size(list) > most)
		return error_set(error, "has more %s than the limit of %zu", key, most);
	bool fits = true;
	for (size_t i = 0; fits && i < json_array_size(list); i++) {
		struct buffer argument = {0};
		message_decode(&argument, json_array_get(list, i));
		fits = argument.length <= LONGEST_ARGUMENT;
		buffer_release(&argument);
	}
	return fits || error_set(error, "has one of its %s above the limit of %d KiB", key, LONGEST_ARGUMENT >> 10);
}

bool results_parse(struct results_file *file, const struct buffer *text, size_t values_held, struct error *error)
{
	file->values = json_count_values(text->bytes, text->length);
	if (values_held + file->values > RESULTS_MOST_VALUES)
		return error_set(error, "takes the results past the limit of %d JSON values", RESULTS_MOST_VALUES);
	json_error_t problem;
	file->root = json_read_strictly(buffer_text(text), text->length, &problem);
	if (!file->root)
		return error_set(error, "is cut short or damaged, at line %d", problem.line);
	const char *format = json_string_value(json_object_get(file->root, "format"));
	json_int_t version = message_integer(file->root, "version");
	if (!format || strcmp(format, "tally-results") != 0)
		return error_set(error, "is not a results file of \"tally run --output\"");
	if (version > RESULTS_VERSION)
		return error_set(error, "was written by a newer Tally");
	if (!check_list(file->root, "paths", MOST_PATHS, error) ||
		!check_list(file->root, "filters", MOST_FILTERS, error) ||
		!check_list(file->root, "groups", MOST_FILTERS, error))
		return false;
	return (version == RESULTS_VERSION && read_identity(file) && read_cases(file)) ||
		error_set(error, "is damaged");
}

void results_fill_case(struct bench_case *bench_case, const json_t *entry)
{
	const char *cause = json_string_value(json_object_get(entry, "cause"));
	const char *output = json_string_value(json_object_get(entry, "output"));
	bench_case->measured = decode_metrics(entry);
	bench_case->system_calls = message_integer(entry, "systemCalls");
	bench_case->waiting_percent = (int)message_integer(entry, "waitingPercent");
	bench_case->output = xstrdup_or_null(output);
	/* No verdict rests on it, so one that cannot be read is passed over. */
	bench_case->explanation = explanation_from_json(json_object_get(entry, "explanation"));
	if (cause)
		case_fail(bench_case, "%s", cause);
}

struct metrics results_earlier(const json_t *entry)
{
	return decode_metrics(json_object_get(entry, "earlier"));
}

struct call_profile *results_profile(const json_t *entry)
{
	struct error ignored = {0};
	struct call_profile *profile = call_profile_from_json(json_object_get(entry, "profile"), &ignored);
	error_release(&ignored);
	if (!profile || !profile->is_native)
		return profile;
	call_profile_free(profile);
	return NULL;
}

bool results_agree(const struct results_file *one, const struct results_file *other)
{
	const char *id;
	json_t *entry;
	json_object_foreach (one->cases, id, entry) {
		const json_t *twin = json_object_get(other->cases, id);
		if (!twin || !json_object_get(entry, "cause") != !json_object_get(twin, "cause"))
			return false;
		for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
			if (message_integer(entry, metric_names[metric]) != message_integer(twin, metric_names[metric]))
				return false;
	}
	return json_object_size(one->cases) == json_object_size(other->cases);
}

void results_file_release(struct results_file *file)
{
	free(file->path);
	json_decref(file->root);
	selection_release(&file->selection);
	*file = (struct results_file){0};
}
