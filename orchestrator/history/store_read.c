#include <inttypes.h>
#include <math.h>

#include "base/json.h"
#include "base/text.h"
#include "history/database.h"

#define SELECT_RUNS \
	"SELECT id, instrument, started_at, commit_hash, branch, changes, is_replayed, command_line, tags, settings, " \
	"environment, machine FROM runs WHERE project = ? "

enum {
	MOST_JSON_VALUES = 8000000
};

/* Takes the columns of each row in their order. */
struct reader {
	const struct store *store;
	struct error *error;
	sqlite3_stmt *rows;
	int column;
	json_t *documents; /* those already parsed, by their numbers */
};

static bool next_row(struct reader *reader)
{
	reader->column = 0;
	if (database_next(reader->store, reader->rows, reader->error))
		return true;
	json_decref(reader->documents);
	reader->documents = NULL;
	return false;
}

static void note_flaw(const struct reader *reader, const char *flaw)
{
	if (flaw)
		database_damaged(reader->store, flaw, reader->error);
}

static int64_t take_integer(struct reader *reader)
{
	return sqlite3_column_int64(reader->rows, reader->column++);
}

static char *take_text(struct reader *reader)
{
	const char *text = (const char *)sqlite3_column_text(reader->rows, reader->column++);
	return text ? text_escaped(text, TEXT_LINE) : NULL;
}

static char *take_required_text(struct reader *reader)
{
	char *text = take_text(reader);
	note_flaw(reader, text ? NULL : "a series without a name");
	return text ? text : xstrdup("");
}

static enum instrument take_instrument(struct reader *reader)
{
	int64_t number = take_integer(reader);
	bool is_known = number >= INSTRUMENT_COUNT && number < INSTRUMENT_END;
	if (number >= INSTRUMENT_END)
		error_note(reader->error, "%s has a kind of run that only a newer Tally knows.", reader->store->path);
	note_flaw(reader, is_known ? NULL : "an unknown instrument");
	return is_known ? (enum instrument)number : INSTRUMENT_COUNT;
}

static void take_values(struct reader *reader, double *values)
{
	for (size_t i = 0; i < VALUE_COUNT; i++) {
		sqlite3_value *value = sqlite3_column_value(reader->rows, reader->column++);
		int type = sqlite3_value_type(value);
		values[i] = type == SQLITE_FLOAT ? sqlite3_value_double(value) : type == SQLITE_NULL ? NAN : -1;
	}
	note_flaw(reader, values_flaw(values));
}

static json_t *parse_document(const struct reader *reader, int64_t id)
{
	json_t *document = NULL;
	json_error_t problem;
	sqlite3_stmt *rows =
		database_query(reader->store, reader->error, "SELECT json FROM documents WHERE id = ?", "i", id);
	while (database_next(reader->store, rows, reader->error)) {
		const char *json = (const char *)sqlite3_column_text(rows, 0);
		size_t length = (size_t)sqlite3_column_bytes(rows, 0);
		if (json && !document && json_count_values(json, length) <= MOST_JSON_VALUES)
			document = json_read_strictly(json, length, &problem);
	}
	return document;
}

static json_t *take_document(struct reader *reader, json_type type)
{
	int64_t id = take_integer(reader);
	if (!id)
		return NULL;
	char key[24];
	snprintf(key, sizeof key, "%" PRIx64, (uint64_t)id);
	if (!reader->documents)
		reader->documents = json_object();
	if (!json_object_get(reader->documents, key))
		json_object_set_new(reader->documents, key, parse_document(reader, id));
	json_t *document = json_object_get(reader->documents, key);
	bool is_sound = document && json_typeof(document) == type;
	note_flaw(reader, is_sound ? NULL : "a missing or garbled document");
	return is_sound ? json_incref(document) : NULL;
}

static void take_tags(struct reader *reader, struct strings *tags)
{
	json_t *list = take_document(reader, JSON_ARRAY);
	for (size_t i = 0; i < json_array_size(list) && i < RECORD_MOST_TAGS; i++)
		if (json_is_string(json_array_get(list, i)))
			strings_take(tags, text_escaped(json_string_value(json_array_get(list, i)), TEXT_LINE));
	json_decref(list);
}

static struct run_facts take_facts(struct reader *reader)
{
	struct run_facts facts = {.id = take_integer(reader)};
	facts.instrument = take_instrument(reader);
	facts.started_at = take_integer(reader);
	facts.commit = take_text(reader);
	facts.branch = take_text(reader);
	facts.changes = take_text(reader);
	facts.is_replayed = take_integer(reader);
	facts.command_line = take_text(reader);
	take_tags(reader, &facts.tags);
	facts.settings = take_document(reader, JSON_OBJECT);
	facts.environment = take_document(reader, JSON_OBJECT);
	facts.machine = take_document(reader, JSON_OBJECT);
	if (!facts.command_line)
		facts.command_line = xstrdup("");
	if (!facts.settings)
		facts.settings = json_object();
	note_flaw(reader, run_facts_flaw(&facts));
	return facts;
}

bool store_list_runs(const struct store *store, struct runs *runs, struct error *error)
{
	*runs = (struct runs){0};
	struct reader reader = {store, error,
		.rows = database_query(store, error, SELECT_RUNS "ORDER BY started_at, id", "i", store->project)};
	while (next_row(&reader))
		APPEND(*runs, take_facts(&reader));
	return !error->message;
}

void runs_release(struct runs *runs)
{
	for (size_t i = 0; i < runs->count; i++)
		run_facts_release(&runs->items[i]);
	free(runs->items);
	*runs = (struct runs){0};
}

static struct result take_result(struct reader *reader)
{
	struct result result = {.id = take_required_text(reader)};
	result.checksum = take_required_text(reader);
	note_flaw(reader, take_integer(reader) ? NULL : "a result without its numbers");
	take_values(reader, result.values);
	result.traits = take_document(reader, JSON_OBJECT);
	result.details = take_document(reader, JSON_OBJECT);
	return result;
}

bool store_read_run(const struct store *store, int64_t id, struct record *record, struct error *error)
{
	*record = (struct record){0};
	struct reader reader = {
		store, error, .rows = database_query(store, error, SELECT_RUNS "AND id = ?", "ii", store->project, id)};
	while (next_row(&reader)) {
		run_facts_release(&record->facts);
		record->facts = take_facts(&reader);
	}
	if (!record->facts.instrument)
		return error_set(error, "The history %s no longer has run %" PRId64 ".", store->path, id);
	reader.rows = database_query(store, error,
		"SELECT case_id, checksum, points.run, a, b, c, results.traits, details FROM results "
		"LEFT JOIN series ON id = results.series "
		"LEFT JOIN points ON points.series = id AND points.run = results.run "
		"WHERE results.run = ? ORDER BY position",
		"i", id);
	while (next_row(&reader))
		APPEND(record->results, take_result(&reader));
	return !error->message;
}

static bool has_one_of(const char *id, const struct strings *texts)
{
	for (size_t i = 0; id && texts && i < texts->count; i++)
		if (strstr(id, texts->items[i]))
			return true;
	return !texts || !texts->count;
}

static struct series take_series(struct reader *reader)
{
	struct series series = {.case_id = take_required_text(reader)};
	series.id = take_integer(reader);
	series.instrument = take_instrument(reader);
	series.checksum = take_required_text(reader);
	series.build = take_integer(reader);
	series.hardware = take_integer(reader);
	series.traits = take_document(reader, JSON_OBJECT);
	return series;
}

bool store_list_series(
	const struct store *store, const struct strings *texts, struct series_list *list, struct error *error)
{
	*list = (struct series_list){0};
	struct reader reader = {store, error,
		.rows = database_query(store, error,
			"SELECT case_id, id, instrument, checksum, build, hardware, traits FROM series "
			"WHERE project = ? ORDER BY instrument, case_id",
			"i", store->project)};
	while (next_row(&reader))
		if (has_one_of((const char *)sqlite3_column_text(reader.rows, 0), texts))
			APPEND(*list, take_series(&reader));
	return !error->message;
}

void series_list_release(struct series_list *list)
{
	for (size_t i = 0; i < list->count; i++) {
		free(list->items[i].case_id);
		free(list->items[i].checksum);
		json_decref(list->items[i].traits);
	}
	free(list->items);
	*list = (struct series_list){0};
}

bool store_read_points(const struct store *store, int64_t series, struct stored_points *points, struct error *error)
{
	*points = (struct stored_points){0};
	struct reader reader = {store, error,
		.rows = database_query(
			store, error, "SELECT run, a, b, c FROM points WHERE series = ? ORDER BY run", "i", series)};
	while (next_row(&reader)) {
		struct stored_point point = {.run = take_integer(&reader)};
		take_values(&reader, point.values);
		APPEND(*points, point);
	}
	return !error->message;
}
