#include "history/record_json.h"

#include <math.h>

#include "base/text.h"
#include "model/metrics.h"
#include "process/message.h"
#include "report/json.h"
#include "results/environment.h"

enum {
	MOST_RESULTS = 1000000,
	LONGEST_NAME = 4096
};

/* The end of the year 9999, in microseconds. */
static const json_int_t LATEST_START = 253402300799999999;

const char *value_key(enum instrument instrument, size_t value)
{
	static const char *const of_times[VALUE_COUNT] = {"medianNs", "madNs", "memory"};
	static const char *const of_load[VALUE_COUNT] = {"maxRps", "p50Ns", "p99Ns"};
	if (instrument == INSTRUMENT_COUNT)
		return metric_names[value];
	return (instrument == INSTRUMENT_TIME ? of_times : of_load)[value];
}

const char *instrument_key(enum instrument instrument)
{
	static const char *const keys[INSTRUMENT_END] = {
		[INSTRUMENT_COUNT] = "count", [INSTRUMENT_TIME] = "time", [INSTRUMENT_LOAD] = "load"};
	return keys[instrument];
}

/* Text that JSON can hold stays as it is, so that it reads back the same. */
static json_t *encode_text(const char *text)
{
	json_t *string = text ? json_string(text) : NULL;
	return string ? string : json_text(text);
}

json_t *run_facts_to_json(const struct run_facts *facts)
{
	json_t *tags = json_array();
	for (size_t i = 0; i < facts->tags.count; i++)
		json_array_append_new(tags, encode_text(facts->tags.items[i]));
	return json_pack("{ss sI so so so sb so so sO? sO? sO?}", "instrument", instrument_key(facts->instrument),
		"startedAt", (json_int_t)facts->started_at, "commit", encode_text(facts->commit), "branch",
		encode_text(facts->branch), "changes", encode_text(facts->changes), "replayed", facts->is_replayed,
		"commandLine", encode_text(facts->command_line), "tags", tags, "settings", facts->settings,
		"environment", facts->environment, "machine", facts->machine);
}

json_t *result_to_json(const struct result *result, enum instrument instrument)
{
	json_t *object = json_pack("{so so}", "id", encode_text(result->id), "checksum", encode_text(result->checksum));
	for (size_t i = 0; i < VALUE_COUNT; i++) {
		double value = result->values[i];
		bool is_whole = value == floor(value) && fabs(value) <= (double)METRIC_LIMIT;
		if (isfinite(value))
			json_object_set_new(object, value_key(instrument, i),
				is_whole ? json_integer((json_int_t)value) : json_real(value));
	}
	if (result->traits)
		json_object_set(object, "traits", result->traits);
	if (result->details)
		json_object_set(object, "details", result->details);
	return object;
}

static bool require(bool is_valid, const char *key, struct error *error)
{
	return is_valid || error_set(error, "its \"%s\" is missing or not valid", key);
}

static bool is_absent(const json_t *value)
{
	return !value || json_is_null(value);
}

static bool is_name(const char *text)
{
	return *text && strlen(text) <= LONGEST_NAME;
}

static bool is_checksum(const char *text)
{
	return !*text || (is_name(text) && text_is_line(text));
}

/* The text stays NULL if the key is absent. */
static bool read_text(
	const json_t *object, const char *key, bool (*is_valid)(const char *), char **text, struct error *error)
{
	const json_t *value = json_object_get(object, key);
	*text = json_is_string(value) ? xstrdup(json_string_value(value)) : NULL;
	return require(*text ? !is_valid || is_valid(*text) : is_absent(value), key, error);
}

static bool read_object(const json_t *object, const char *key, json_t **member, struct error *error)
{
	json_t *value = json_object_get(object, key);
	*member = json_is_object(value) ? json_incref(value) : NULL;
	return require(*member || is_absent(value), key, error);
}

static bool read_tags(struct strings *tags, const json_t *list)
{
	if (json_array_size(list) > RECORD_MOST_TAGS)
		return false;
	for (size_t i = 0; i < json_array_size(list); i++) {
		const char *tag = json_string_value(json_array_get(list, i));
		if (!tag || !is_name(tag))
			return false;
		strings_add(tags, tag);
	}
	return json_is_array(list) || is_absent(list);
}

static bool read_instrument(enum instrument *instrument, const char *key)
{
	for (*instrument = INSTRUMENT_COUNT; key && *instrument < INSTRUMENT_END; (*instrument)++)
		if (strcmp(key, instrument_key(*instrument)) == 0)
			return true;
	return false;
}

bool run_facts_from_json(struct run_facts *facts, const json_t *object, struct error *error)
{
	const json_t *replayed = json_object_get(object, "replayed");
	facts->started_at = message_integer(object, "startedAt");
	facts->is_replayed = json_is_true(replayed);
	bool valid =
		require(read_instrument(&facts->instrument, json_string_value(json_object_get(object, "instrument"))),
			"instrument", error) &&
		require(message_is_count(json_object_get(object, "startedAt"), LATEST_START), "startedAt", error) &&
		require(json_is_boolean(replayed) || !replayed, "replayed", error) &&
		read_text(object, "commit", commit_is_hash, &facts->commit, error) &&
		read_text(object, "branch", is_name, &facts->branch, error) &&
		read_text(object, "changes", is_checksum, &facts->changes, error) &&
		read_text(object, "commandLine", NULL, &facts->command_line, error) &&
		require(read_tags(&facts->tags, json_object_get(object, "tags")), "tags", error) &&
		read_object(object, "settings", &facts->settings, error) &&
		read_object(object, "environment", &facts->environment, error) &&
		read_object(object, "machine", &facts->machine, error) &&
		require(environment_is_valid(facts->environment), "environment", error) &&
		require(!facts->machine || environment_is_valid(facts->machine), "machine", error);
	if (!facts->command_line)
		facts->command_line = xstrdup("");
	if (!facts->settings)
		facts->settings = json_object();
	return valid;
}

static bool read_value(const json_t *number, bool is_exact, double *value)
{
	*value = is_absent(number) ? NAN : json_number_value(number);
	return is_absent(number) ||
		(json_is_number(number) && *value >= 0 && *value <= (double)METRIC_LIMIT &&
			(!is_exact || *value == floor(*value)));
}

bool record_add_from_json(struct record *record, const json_t *object, json_t *ids, struct error *error)
{
	if (record->results.count == MOST_RESULTS)
		return error_set(error, "its run has more cases than the limit of %d", MOST_RESULTS);
	APPEND(record->results, (struct result){0});
	struct result *result = &record->results.items[record->results.count - 1];
	enum instrument instrument = record->facts.instrument;
	bool valid = read_text(object, "id", text_is_line, &result->id, error) && require(result->id, "id", error) &&
		read_text(object, "checksum", is_checksum, &result->checksum, error) &&
		read_object(object, "traits", &result->traits, error) &&
		read_object(object, "details", &result->details, error);
	for (size_t i = 0; valid && i < VALUE_COUNT; i++)
		valid = require(read_value(json_object_get(object, value_key(instrument, i)),
					value_is_exact(instrument, i), &result->values[i]),
			value_key(instrument, i), error);
	if (!valid)
		return false;
	if (!result->checksum)
		result->checksum = xstrdup("");
	if (json_object_get(ids, result->id))
		return error_set(error, "its run has %s twice", result->id);
	json_object_set_new(ids, result->id, json_true());
	return true;
}
