/* The SQLite file behind a store. Once the error is set, each function here does nothing. */
#ifndef HISTORY_DATABASE_H
#define HISTORY_DATABASE_H

#include <sqlite3.h>

#include "history/store.h"

/* Opens the file at the store's path, checks its schema, and for writing makes both if they are missing. */
bool database_open(struct store *store, enum store_use use, struct error *error);
void database_close(struct store *store);

/* From now on a lock is waited for, but only a few seconds. */
void database_be_patient(const struct store *store);

/*
 * A statement that the database owns, and hands out again for the same SQL. `types` has a letter for each argument:
 * i for an int64_t, d for a double and s for a text, which must last while rows are read. NAN and NULL become NULL.
 */
sqlite3_stmt *database_query(const struct store *store, struct error *error, const char *sql, const char *types, ...);

/* Whether there is another row. The statement holds a lock until this has said no. */
bool database_next(const struct store *store, sqlite3_stmt *rows, struct error *error);

/* Runs a statement to its end. The result is the first column of its last row, or 0. */
int64_t database_run(const struct store *store, struct error *error, const char *sql, const char *types, ...);

void database_begin(const struct store *store, struct error *error);

/* Takes everything back if the error is set. */
bool database_commit(const struct store *store, struct error *error);

/* `what` continues "it has". It is always false. */
bool database_damaged(const struct store *store, const char *what, struct error *error);

#endif
