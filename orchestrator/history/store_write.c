#include "base/hash.h"
#include "history/database.h"
#include "report/json.h"
#include "results/lock.h"
#include "results/machine.h"

struct writer {
	const struct store *store;
	struct error *error;
	const struct run_facts *facts;
	int64_t run;
	int64_t build;
	int64_t hardware;
	json_t *present; /* the IDs that the run has */
};

/* Most documents are the same in every run, so each is kept once. 0 for none. */
static int64_t intern(const struct writer *writer, const json_t *document)
{
	char *json = document ? json_dumps(document, JSON_COMPACT) : NULL;
	if (!json)
		return 0;
	int64_t hash = (int64_t)(hash_text(HASH_START, json) >> 33);
	int64_t id = database_run(
		writer->store, writer->error, "SELECT id FROM documents WHERE hash = ? AND json = ?", "is", hash, json);
	if (!id) {
		database_run(writer->store, writer->error, "INSERT INTO documents (hash, json) VALUES (?, ?)", "is",
			hash, json);
		id = sqlite3_last_insert_rowid(writer->store->database);
	}
	free(json);
	return id;
}

/* The same whatever the order of its keys. It drops the document. */
static int64_t intern_sorted(const struct writer *writer, json_t *document)
{
	char *json = json_dumps(document, JSON_COMPACT | JSON_SORT_KEYS);
	json_t *sorted = json_loads(json, 0, NULL);
	int64_t id = intern(writer, sorted);
	json_decref(sorted);
	json_decref(document);
	free(json);
	return id;
}

/* What follows the architecture's name is about the processor, and a new CI runner may have another. */
static json_t *describe_build(const struct run_facts *facts)
{
	json_t *build = json_copy(facts->environment);
	const char *architecture = json_string_value(json_object_get(facts->environment, "architecture"));
	const char *name = json_string_value(json_object_get(facts->settings, "on"));
	if (architecture)
		json_object_set_new(build, "architecture", json_stringn(architecture, strcspn(architecture, " ")));
	json_object_set_new(build, "on", json_string(name ? name : DEFAULT_NAME));
	return build;
}

static void find_or_add_run(struct writer *writer)
{
	const struct store *store = writer->store;
	const struct run_facts *facts = writer->facts;
	writer->run = database_run(store, writer->error,
		"SELECT id FROM runs INDEXED BY runs_by_start WHERE project = ? AND started_at = ? AND instrument = ? "
		"AND commit_hash IS ? AND changes IS ? AND is_replayed = ? AND build = ?",
		"iiissii", store->project, facts->started_at, (int64_t)facts->instrument, facts->commit, facts->changes,
		(int64_t)facts->is_replayed, writer->build);
	if (writer->run)
		return;
	int64_t tags = facts->tags.count ? intern_sorted(writer, json_texts(&facts->tags)) : 0;
	int64_t settings = intern(writer, facts->settings);
	int64_t environment = intern(writer, facts->environment);
	int64_t machine = intern(writer, facts->machine);
	database_run(store, writer->error, "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		"iiisssisiiiii", store->project, (int64_t)facts->instrument, facts->started_at, facts->commit,
		facts->branch, facts->changes, (int64_t)facts->is_replayed, facts->command_line, tags, settings,
		environment, machine, writer->build);
	writer->run = sqlite3_last_insert_rowid(store->database);
}

static void list_present(const struct writer *writer)
{
	sqlite3_stmt *rows = database_query(writer->store, writer->error,
		"SELECT case_id FROM results JOIN series ON id = series WHERE run = ?", "i", writer->run);
	while (database_next(writer->store, rows, writer->error))
		json_object_set_new(writer->present, (const char *)sqlite3_column_text(rows, 0), json_true());
}

static int64_t find_or_add_series(const struct writer *writer, const struct result *result, int64_t traits)
{
	const struct store *store = writer->store;
	int64_t instrument = writer->facts->instrument;
	const char *checksum = result->checksum ? result->checksum : "";
	int64_t series = database_run(store, writer->error,
		"SELECT id FROM series "
		"WHERE project = ? AND instrument = ? AND case_id = ? AND checksum = ? AND build = ? AND hardware = ?",
		"iissii", store->project, instrument, result->id, checksum, writer->build, writer->hardware);
	if (series) {
		database_run(store, writer->error,
			"UPDATE series SET traits = ?1, traits_at = ?2 WHERE id = ?3 AND traits_at <= ?2", "iii",
			traits, writer->facts->started_at, series);
		return series;
	}
	database_run(store, writer->error, "INSERT INTO series VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", "iissiiii",
		store->project, instrument, result->id, checksum, writer->build, writer->hardware, traits,
		writer->facts->started_at);
	return sqlite3_last_insert_rowid(store->database);
}

static void add_result(const struct writer *writer, const struct result *result)
{
	int64_t traits = intern(writer, result->traits);
	int64_t details = intern(writer, result->details);
	int64_t series = find_or_add_series(writer, result, traits);
	database_run(writer->store, writer->error, "INSERT INTO points VALUES (?, ?, ?, ?, ?)", "iiddd", series,
		writer->run, result->values[0], result->values[1], result->values[2]);
	database_run(writer->store, writer->error, "INSERT INTO results VALUES (?, ?, ?, ?, ?)", "iiiii", writer->run,
		(int64_t)json_object_size(writer->present), series, traits, details);
	json_object_set_new(writer->present, result->id, json_true());
}

/* Readers would take it for damage, and refuse all the rest with it. */
static bool check_record(const struct record *record, struct error *error)
{
	const char *flaw = run_facts_flaw(&record->facts);
	for (size_t i = 0; !flaw && i < record->results.count; i++)
		flaw = values_flaw(record->results.items[i].values);
	return !flaw || error_set(error, "The history cannot take %s.", flaw);
}

bool store_add(struct store *store, struct record *record, size_t *added, struct error *error)
{
	*added = 0;
	if (!check_record(record, error))
		return false;
	struct writer writer = {store, error, &record->facts, .present = json_object()};
	database_begin(store, error);
	writer.build = intern_sorted(&writer, describe_build(&record->facts));
	if (record->facts.instrument != INSTRUMENT_COUNT)
		writer.hardware = intern_sorted(&writer, machine_hardware(record->facts.machine));
	find_or_add_run(&writer);
	list_present(&writer);
	size_t before = json_object_size(writer.present);
	for (size_t i = 0; !error->message && i < record->results.count; i++)
		if (!json_object_get(writer.present, record->results.items[i].id))
			add_result(&writer, &record->results.items[i]);
	if (database_commit(store, error)) {
		*added = json_object_size(writer.present) - before;
		record->facts.id = writer.run;
	}
	json_decref(writer.present);
	return !error->message;
}

bool store_begin(struct store *store, struct error *error)
{
	database_begin(store, error);
	store->is_in_batch = !error->message;
	return store->is_in_batch;
}

bool store_commit(struct store *store, struct error *error)
{
	store->is_in_batch = false;
	return database_commit(store, error);
}

static void remove_unused(const struct store *store, struct error *error)
{
	database_run(store, error, "DELETE FROM points WHERE run NOT IN (SELECT id FROM runs)", "");
	database_run(store, error, "DELETE FROM series WHERE NOT EXISTS (SELECT 1 FROM points WHERE series = id)", "");
	database_run(store, error,
		"DELETE FROM documents WHERE id IN (SELECT id FROM documents "
		"EXCEPT SELECT traits FROM results EXCEPT SELECT details FROM results "
		"EXCEPT SELECT traits FROM series EXCEPT SELECT hardware FROM series EXCEPT SELECT build FROM runs "
		"EXCEPT SELECT tags FROM runs EXCEPT SELECT settings FROM runs "
		"EXCEPT SELECT environment FROM runs EXCEPT SELECT machine FROM runs)",
		"");
}

bool store_remove_runs(struct store *store, const int64_t *ids, size_t count, struct error *error)
{
	if (!count)
		return true;
	database_begin(store, error);
	for (size_t i = 0; i < count; i++) {
		database_run(
			store, error, "DELETE FROM runs WHERE id = ? AND project = ?", "ii", ids[i], store->project);
		if (sqlite3_changes(store->database))
			database_run(store, error, "DELETE FROM results WHERE run = ?", "i", ids[i]);
	}
	remove_unused(store, error);
	if (!database_commit(store, error))
		return false;
	/* Without the room for a copy the runs are gone all the same, and later ones fill their pages. */
	struct error ignored = {0};
	database_run(store, &ignored, "VACUUM", "");
	error_release(&ignored);
	return true;
}
