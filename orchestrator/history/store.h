/* One project's runs, in an SQLite file that other projects and other commands may use at the same time. */
#ifndef HISTORY_STORE_H
#define HISTORY_STORE_H

#include "base/error.h"
#include "history/record.h"

/* All zero is a closed one. It holds no lock between calls, so a point may be of a run that was not listed. */
struct store {
	char *path;
	struct sqlite3 *database; /* NULL if it was opened for reading and there is no file, which reads as empty */
	bool is_in_batch;
	int64_t project; /* 0 if it was opened for reading and has nothing of the project */
};

enum store_use {
	STORE_READ,
	STORE_WRITE,
	STORE_WRITE_AT_ONCE /* opening does not wait for a lock */
};

/*
 * `file` is that of --history, or NULL for the user's own. `directory` is the project's, which it is recognised by.
 * A damaged file, a newer Tally's or another program's is named and left as it is. Close the store in any case.
 */
bool store_open(struct store *store, const char *file, const char *directory, enum store_use use, struct error *error);
void store_close(struct store *store);

/*
 * Adds all of it or nothing, and sets the id of its facts. Results that are there already, from this run or an import
 * of it, are left out: `added` is how many were not. A record with the facts of a stored run, like another shard, joins
 * it.
 */
bool store_add(struct store *store, struct record *record, size_t *added, struct error *error);

/* What is added between the two is kept together, or not at all. Other commands wait for the store meanwhile. */
bool store_begin(struct store *store, struct error *error);
bool store_commit(struct store *store, struct error *error);

/* The project's runs, oldest first. Those that have the same environment or machine share one JSON value. */
struct runs {
	struct run_facts *items;
	size_t count;
};

bool store_list_runs(const struct store *store, struct runs *runs, struct error *error);
void runs_release(struct runs *runs);

/* Equal traits and details are one JSON value, with any members. Release the record in any case. */
bool store_read_run(const struct store *store, int64_t id, struct record *record, struct error *error);

/* Removes them together, with the series that become empty, and gives the room back. */
bool store_remove_runs(struct store *store, const int64_t *ids, size_t count, struct error *error);

/* The results of one case that may be compared without being asked: one benchmark version, one PHP build, one machine.
 */
struct series {
	int64_t id;
	enum instrument instrument;
	char *case_id;
	char *checksum;
	int64_t build; /* equal for equal environments, under one name of --on */
	int64_t hardware; /* equal for machines that machine_is_same(); always 0 for counts */
	json_t *traits; /* of its latest result, or NULL */
};

struct series_list {
	struct series *items; /* by instrument and case */
	size_t count;
};

/* Those whose case has one of the texts in its ID, or all for none. */
bool store_list_series(
	const struct store *store, const struct strings *texts, struct series_list *list, struct error *error);
void series_list_release(struct series_list *list);

struct stored_point {
	int64_t run;
	double values[VALUE_COUNT];
};

struct stored_points {
	struct stored_point *items; /* by run; a result that failed or was skipped has only NAN */
	size_t count;
};

/* It reads no details, and its cost does not depend on other series. The caller frees the items. */
bool store_read_points(const struct store *store, int64_t series, struct stored_points *points, struct error *error);

#endif
