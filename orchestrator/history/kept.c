#include "history/kept.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/json.h"
#include "history/load_record.h"
#include "history/record_json.h"
#include "results/timing_file.h"
#include "statistics/summary.h"

/* Beside the numbers and the profiles, which come first. */
enum {
	ROOM_IN_VALUES = RESULTS_MOST_VALUES / 4,
	ROOM_IN_BYTES = 64 << 20
};

/* NULL if there is no room for them. */
static json_t *describe_cases(const struct record *record, unsigned shards)
{
	json_t *cases = json_object();
	size_t bytes = 0, values = 0;
	for (size_t i = 0; i < record->results.count; i++) {
		const struct result *result = &record->results.items[i];
		/* A timed run has its details anyway. */
		json_t *details = record->facts.instrument == INSTRUMENT_COUNT ? result->details : NULL;
		json_t *entry = json_pack(
			"{ss sO* sO*}", "checksum", result->checksum, "traits", result->traits, "details", details);
		char *text = json_dumps(entry, JSON_COMPACT);
		bytes += strlen(result->id) + strlen(text);
		values += json_count_values(text, strlen(text));
		free(text);
		json_object_set_new(cases, result->id, entry);
		if (bytes > ROOM_IN_BYTES || values > ROOM_IN_VALUES / shards) {
			json_decref(cases);
			return NULL;
		}
	}
	return cases;
}

/* The caller frees it. */
static char *benchmark_of(const char *id)
{
	return xformat("%.*s", (int)strcspn(id, "@"), id);
}

/* Without its checksum a result would start another series, so those stay: by benchmark, unless a case differs. */
static json_t *describe_checksums(const struct record *record)
{
	json_t *checksums = json_object();
	for (size_t i = 0; i < record->results.count; i++) {
		const struct result *result = &record->results.items[i];
		char *benchmark = benchmark_of(result->id);
		const char *known = json_string_value(json_object_get(checksums, benchmark));
		if (!known || strcmp(known, result->checksum) != 0)
			json_object_set_new(checksums, known ? result->id : benchmark, json_string(result->checksum));
		free(benchmark);
	}
	return checksums;
}

json_t *kept_describe_facts(const struct run_facts *facts)
{
	json_t *run = run_facts_to_json(facts);
	json_object_del(run, "environment");
	return json_pack("{so}", "run", run);
}

json_t *kept_describe(const struct record *record, unsigned shards)
{
	json_t *kept = kept_describe_facts(&record->facts);
	json_t *cases = describe_cases(record, shards);
	json_object_set_new(kept, "cases", cases ? cases : describe_checksums(record));
	return kept;
}

/* `facts` are those that every such file has, and `history` adds the rest. It takes the facts. */
static bool read_facts(
	struct piece *piece, json_t *facts, const json_t *history, int64_t written_at, struct error *error)
{
	json_t *told = json_object_get(history, "run");
	piece->is_undated = !history;
	if (!history)
		json_object_set_new(facts, "startedAt", json_integer(written_at));
	if (json_is_object(json_object_get(told, "settings")))
		json_object_del(facts, "settings");
	json_object_update_missing(facts, told);
	bool valid = run_facts_from_json(&piece->record.facts, facts, error);
	if (valid && piece->is_undated)
		json_object_set_new(piece->record.facts.settings, "undated", json_true());
	json_decref(facts);
	return valid;
}

/* It takes the result, which has what the file itself says of the case. */
static bool add_result(
	struct piece *piece, const char *id, json_t *result, const json_t *history, json_t *ids, struct error *error)
{
	const json_t *cases = json_object_get(history, "cases");
	char *benchmark = benchmark_of(id);
	json_t *told = json_object_get(cases, json_object_get(cases, id) ? id : benchmark);
	free(benchmark);
	if (json_is_string(told))
		json_object_set(result, "checksum", told);
	static const char *const keys[] = {"checksum", "traits", "details"};
	size_t count = COUNT_OF(keys) - (piece->record.facts.instrument == INSTRUMENT_TIME);
	for (size_t i = 0; i < count; i++)
		if (json_object_get(told, keys[i]))
			json_object_set(result, keys[i], json_object_get(told, keys[i]));
	json_object_set_new(result, "id", json_string(id));
	bool valid = record_add_from_json(&piece->record, result, ids, error);
	json_decref(result);
	return valid;
}

/* It drops the value. */
static uint64_t hash_json(uint64_t hash, json_t *value)
{
	char *text = json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS);
	hash = hash_text(hash, text);
	free(text);
	json_decref(value);
	return hash;
}

static void name_source(struct piece *piece)
{
	const struct record *record = &piece->record;
	uint64_t hash = hash_json(HASH_START, json_pack("[sI]", piece->run, (json_int_t)piece->shard.index));
	for (size_t i = 0; piece->is_undated && i < record->results.count; i++)
		hash = hash_json(hash, result_to_json(&record->results.items[i], record->facts.instrument));
	piece->source = xformat("%016" PRIx64, hash + (uint64_t)(piece->is_undated ? 0 : record->facts.started_at));
}

static json_t *count_to_json(const json_t *entry)
{
	json_t *cause = json_object_get(entry, "cause");
	if (cause)
		return json_pack(
			"{s{ss sO}}", "details", "status", status_names[STATUS_NOT_MEASURED].key, "cause", cause);
	json_t *result = json_object();
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (json_object_get(entry, metric_names[metric]))
			json_object_set(result, metric_names[metric], json_object_get(entry, metric_names[metric]));
	return result;
}

bool piece_of_results(struct piece *piece, const struct results_file *file, int64_t written_at, struct error *error)
{
	const json_t *history = json_object_get(file->root, "history");
	json_t *identity = file->identity;
	json_t *facts = json_pack("{ss sO? sO? sO s{ss}}", "instrument", instrument_key(INSTRUMENT_COUNT), "commit",
		json_object_get(identity, "commit"), "changes", json_object_get(identity, "changes"), "environment",
		json_object_get(identity, "environment"), "settings", "on", file->selection.name);
	bool valid = read_facts(piece, facts, history, written_at, error);
	json_t *ids = json_object();
	const char *id;
	json_t *entry;
	json_object_foreach (file->cases, id, entry)
		valid = valid && add_result(piece, id, count_to_json(entry), history, ids, error);
	json_decref(ids);
	if (!valid)
		return false;
	const json_t *told = json_object_get(history, "run");
	piece->shard = file->shard;
	piece->run = xformat("%016" PRIx64,
		hash_json(HASH_START,
			json_pack("[O O? O? b]", identity, json_object_get(told, "branch"),
				json_object_get(told, "tags"), piece->is_undated)));
	name_source(piece);
	return true;
}

static json_t *time_to_json(const struct timing *timing)
{
	json_t *details = timing_to_json(timing, TUKEY_FENCES);
	if (!timing->failure)
		json_object_del(details, "output");
	json_t *result = json_pack("{so}", "details", details);
	for (size_t i = 0; timing->samples.count && i < VALUE_COUNT; i++) {
		const char *key = value_key(INSTRUMENT_TIME, i);
		json_object_set(result, key, json_object_get(json_object_get(details, "measured"), key));
	}
	return result;
}

bool piece_of_times(struct piece *piece, const struct timed_run *run, int64_t written_at, struct error *error)
{
	json_t *facts = json_pack("{ss sO sO}", "instrument", instrument_key(INSTRUMENT_TIME), "environment",
		run->environment, "machine", run->machine);
	bool valid = read_facts(piece, facts, run->history, written_at, error);
	json_t *ids = json_object();
	for (size_t i = 0; valid && i < run->timings.count; i++) {
		const struct timing *timing = run->timings.items[i];
		valid = add_result(piece, timing->id, time_to_json(timing), run->history, ids, error);
	}
	json_decref(ids);
	piece->shard = (struct shard){1, 1};
	piece->run = xstrdup("");
	if (valid)
		name_source(piece);
	return valid;
}

bool piece_of_load(struct piece *piece, const struct load_run *run, struct error *error)
{
	json_t *facts = json_pack("{ss sI so}", "instrument", instrument_key(INSTRUMENT_LOAD), "startedAt",
		(json_int_t)run->started_at, "environment", load_environment(run));
	json_object_update_missing(facts, json_object_get(run->history, "run"));
	if (!run->history)
		json_object_set(facts, "machine", run->generator_machine);
	piece->shard = (struct shard){1, 1};
	piece->run = xstrdup("");
	bool valid =
		run_facts_from_json(&piece->record.facts, facts, error) && record_add_load(&piece->record, run, error);
	if (valid)
		name_source(piece);
	json_decref(facts);
	return valid;
}

void piece_release(struct piece *piece)
{
	record_release(&piece->record);
	free(piece->run);
	free(piece->source);
	*piece = (struct piece){0};
}
