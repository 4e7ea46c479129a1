#include "history/database.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/path.h"

/* A change of the schema raises the version, and upgrades the stores of each earlier one. */
#define SCHEMA_VERSION 1
#define APPLICATION_ID 0x54616c79
#define QUOTED(text) #text
#define SPELT(number) QUOTED(number)

enum {
	APPLICATION_ID_OFFSET = 68,
	PATIENCE_MILLISECONDS = 4000,
	LONGEST_TEXT = 128 << 20
};

/* docs/history.md describes the tables. A store is compared with these texts, so not even a space may change. */
static const char *const schema[] = {
	"CREATE TABLE projects (id INTEGER PRIMARY KEY, folder TEXT NOT NULL)",
	("CREATE TABLE marks (kind INTEGER, value TEXT, project INTEGER, PRIMARY KEY (kind, value, project)) "
	 "WITHOUT ROWID"),
	"CREATE TABLE documents (id INTEGER PRIMARY KEY, hash INTEGER NOT NULL, json TEXT NOT NULL)",
	"CREATE INDEX documents_by_hash ON documents (hash)",
	("CREATE TABLE runs (id INTEGER PRIMARY KEY, project INTEGER NOT NULL, instrument INTEGER NOT NULL, "
	 "started_at INTEGER NOT NULL, commit_hash TEXT, branch TEXT, changes TEXT, is_replayed INTEGER NOT NULL, "
	 "command_line TEXT, tags INTEGER, settings INTEGER, environment INTEGER, machine INTEGER, build INTEGER)"),
	"CREATE INDEX runs_by_start ON runs (project, started_at)",
	"CREATE INDEX runs_by_commit ON runs (commit_hash)",
	("CREATE TABLE series (id INTEGER PRIMARY KEY, project INTEGER NOT NULL, instrument INTEGER NOT NULL, "
	 "case_id TEXT NOT NULL, checksum TEXT NOT NULL, build INTEGER NOT NULL, hardware INTEGER NOT NULL, "
	 "traits INTEGER, traits_at INTEGER, UNIQUE (project, instrument, case_id, checksum, build, hardware))"),
	"CREATE TABLE points (series INTEGER, run INTEGER, a REAL, b REAL, c REAL, PRIMARY KEY (series, run)) WITHOUT ROWID",
	("CREATE TABLE results (run INTEGER, position INTEGER, series INTEGER NOT NULL, traits INTEGER, "
	 "details INTEGER, PRIMARY KEY (run, position)) WITHOUT ROWID"),
};

bool database_damaged(const struct store *store, const char *what, struct error *error)
{
	return error_set(error,
		"The history %s is damaged: it has %s. It is left as it is; move it away to start anew.", store->path,
		what);
}

static bool succeeded(const struct store *store, int code, struct error *error)
{
	int cause = sqlite3_system_errno(store->database);
	switch (code) {
	case SQLITE_OK:
	case SQLITE_ROW:
	case SQLITE_DONE:
		return true;
	case SQLITE_CORRUPT:
	case SQLITE_NOTADB:
		return database_damaged(store, "pages that SQLite cannot read", error);
	case SQLITE_BUSY:
		return error_set(error, "The history %s is locked by another program.", store->path);
	default:
		return error_set(error, "Cannot use the history %s: %s.", store->path,
			cause && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN) ? strerror(cause)
										   : sqlite3_errmsg(store->database));
	}
}

static sqlite3_stmt *prepare(const struct store *store, const char *sql, struct error *error)
{
	sqlite3_stmt *statement = NULL;
	if (error->message || !store->database)
		return NULL;
	while ((statement = sqlite3_next_stmt(store->database, statement)))
		if (strcmp(sqlite3_sql(statement), sql) == 0)
			return statement;
	succeeded(store, sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL), error);
	return statement;
}

static sqlite3_stmt *bind_all(
	const struct store *store, struct error *error, const char *sql, const char *types, va_list values)
{
	sqlite3_stmt *statement = prepare(store, sql, error);
	for (int i = 0; statement && types[i]; i++) {
		int code;
		if (types[i] == 'i')
			code = sqlite3_bind_int64(statement, i + 1, va_arg(values, int64_t));
		else if (types[i] == 'd')
			code = sqlite3_bind_double(statement, i + 1, va_arg(values, double));
		else
			code = sqlite3_bind_text(statement, i + 1, va_arg(values, const char *), -1, SQLITE_STATIC);
		succeeded(store, code, error);
	}
	return statement;
}

sqlite3_stmt *database_query(const struct store *store, struct error *error, const char *sql, const char *types, ...)
{
	va_list values;
	va_start(values, types);
	sqlite3_stmt *statement = bind_all(store, error, sql, types, values);
	va_end(values);
	return statement;
}

bool database_next(const struct store *store, sqlite3_stmt *rows, struct error *error)
{
	int code = rows && !error->message ? sqlite3_step(rows) : SQLITE_DONE;
	if (code == SQLITE_ROW)
		return true;
	if (code != SQLITE_DONE)
		succeeded(store, code, error);
	sqlite3_reset(rows);
	return false;
}

int64_t database_run(const struct store *store, struct error *error, const char *sql, const char *types, ...)
{
	va_list values;
	va_start(values, types);
	sqlite3_stmt *rows = bind_all(store, error, sql, types, values);
	va_end(values);
	int64_t number = 0;
	while (database_next(store, rows, error))
		number = sqlite3_column_int64(rows, 0);
	return number;
}

void database_begin(const struct store *store, struct error *error)
{
	if (!store->is_in_batch)
		database_run(store, error, "BEGIN IMMEDIATE", "");
}

bool database_commit(const struct store *store, struct error *error)
{
	if (store->is_in_batch)
		return !error->message;
	database_run(store, error, "COMMIT", "");
	if (store->database && !sqlite3_get_autocommit(store->database))
		sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
	return !error->message;
}

void database_be_patient(const struct store *store)
{
	sqlite3_busy_timeout(store->database, PATIENCE_MILLISECONDS);
}

/* Whatever the umask. SQLite gives its journal the file's mode. */
static bool make_file(const char *path, struct error *error)
{
	char *directory = path_directory(path);
	mode_t mask = umask(077);
	if (directory_make(directory, error) && access(path, F_OK) != 0) {
		int file = open(path, O_RDONLY | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0600);
		if (file < 0)
			error_note(error, "Cannot create the history %s: %s.", path, strerror(errno));
		else
			close(file);
	}
	umask(mask);
	free(directory);
	return !error->message;
}

/* SQLite is kept from other programs' files: merely by opening one, it may apply or delete a journal. */
static bool is_ours(const char *path, struct error *error)
{
	static const char MAGIC[] = "SQLite format 3";
	struct stat status;
	unsigned char header[APPLICATION_ID_OFFSET + 4] = {0};
	int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (file < 0)
		return error_set(error, "Cannot open the history %s: %s.", path, strerror(errno));
	ssize_t length = fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? read(file, header, sizeof header) : -1;
	close(file);
	uint32_t application = 0;
	for (size_t i = APPLICATION_ID_OFFSET; i < sizeof header; i++)
		application = application << 8 | header[i];
	return length == 0 || (memcmp(header, MAGIC, sizeof MAGIC) == 0 && application == APPLICATION_ID) ||
		error_set(error, "%s is not a history of Tally's, or is damaged. It is left as it is.", path);
}

/* The file may come from a stranger, through the cache of a CI service. */
static void distrust(const struct store *store, struct error *error)
{
	sqlite3_db_config(store->database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
	sqlite3_db_config(store->database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
	sqlite3_db_config(store->database, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
	sqlite3_db_config(store->database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
	sqlite3_limit(store->database, SQLITE_LIMIT_LENGTH, LONGEST_TEXT);
	database_run(store, error, "PRAGMA cell_size_check = ON", "");
}

static int64_t count_definitions(const struct store *store, struct error *error)
{
	return database_run(store, error,
		"SELECT count(*) FROM sqlite_master WHERE sql NOT NULL AND name NOT GLOB 'sqlite_stat[14]'", "");
}

static bool create_schema(const struct store *store, struct error *error)
{
	database_begin(store, error);
	/* Another command may have come first. */
	if (!count_definitions(store, error)) {
		database_run(store, error, "PRAGMA application_id = " SPELT(APPLICATION_ID), "");
		database_run(store, error, "PRAGMA user_version = " SPELT(SCHEMA_VERSION), "");
		for (size_t i = 0; i < COUNT_OF(schema); i++)
			database_run(store, error, schema[i], "");
	}
	return database_commit(store, error);
}

static bool check_schema(const struct store *store, struct error *error)
{
	bool is_known = count_definitions(store, error) == COUNT_OF(schema);
	for (size_t i = 0; is_known && i < COUNT_OF(schema); i++)
		is_known = database_run(store, error, "SELECT 1 FROM sqlite_master WHERE sql = ?", "s", schema[i]);
	return is_known || database_damaged(store, "other tables than Tally made", error);
}

/* It comes before the schema is read, which a later SQLite may have written in words that this one lacks. */
static bool check_version(const struct store *store, struct error *error)
{
	long long version = database_run(store, error, "PRAGMA user_version", "");
	if (version > SCHEMA_VERSION)
		error_note(error,
			"The history %s is from a newer Tally: its format is %lld, and this one knows %d. It is left as "
			"it is; update Tally, or name another file with --history.",
			store->path, version, SCHEMA_VERSION);
	return !error->message;
}

bool database_open(struct store *store, enum store_use use, struct error *error)
{
	if (use == STORE_READ && access(store->path, F_OK) != 0 && errno == ENOENT)
		return true;
	if ((use != STORE_READ && !make_file(store->path, error)) || !is_ours(store->path, error))
		return false;
	/* SQLite gives names like ":memory:" and "file:x" a meaning. */
	char *name = path_join(".", store->path);
	/* A reader too must undo what a killed writer left. A file that cannot be written is opened all the same. */
	int code = sqlite3_open_v2(name, &store->database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
	free(name);
	if (!succeeded(store, code, error))
		return false;
	if (use != STORE_WRITE_AT_ONCE)
		database_be_patient(store);
	distrust(store, error);
	if (!check_version(store, error))
		return false;
	if (database_run(store, error, "PRAGMA page_count", ""))
		return check_schema(store, error);
	if (use == STORE_READ)
		database_close(store);
	return use == STORE_READ ? !error->message : create_schema(store, error) && check_schema(store, error);
}

void database_close(struct store *store)
{
	for (sqlite3_stmt *statement; store->database && (statement = sqlite3_next_stmt(store->database, NULL));)
		sqlite3_finalize(statement);
	sqlite3_close(store->database);
	store->database = NULL;
}
