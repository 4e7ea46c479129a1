/* What the store holds, laid out along one line of commits: what the history, the drift and the graph show. */
#ifndef HISTORY_TIMELINE_H
#define HISTORY_TIMELINE_H

#include "cli/options.h"
#include "history/record_json.h"
#include "history/store.h"

/* A commit that has results, the uncommitted changes on top of one, or without git a run. */
struct station {
	char *commit; /* NULL without git */
	char *subject; /* NULL if git does not know it */
	int64_t date; /* seconds since 1970, for showing: it does not decide the order */
	struct strings releases; /* the git tags since the station before, up to and with this commit */
	size_t skipped_commits; /* on the line between that station and this one */
	bool is_dirty;
};

/* The case's newest result at a station. */
struct point {
	size_t station;
	const struct run_facts *run;
	const struct series
		*series; /* where it changes along a track, so did the benchmark, the build or the machine */
	double values[VALUE_COUNT]; /* NAN for a metric that it lacks */
};

/* One case under one instrument. */
struct track {
	const char *case_id;
	enum instrument instrument;
	const struct series *current; /* that of its last station, or of a later replay */
	struct point *points; /* by station, at least one; of every series, but the current one wins a station */
	size_t count;
};

/* What keeps two series of a case apart. */
enum {
	DIFFERS_IN_HARDWARE = 1,
	DIFFERS_IN_PHP = 2,
	DIFFERS_IN_BENCHMARK = 4
};

unsigned series_differences(const struct series *one, const struct series *other);

/* All zero is an empty one. */
struct timeline {
	char *line; /* the branch or ref whose first parents it follows; NULL without git */
	struct runs runs;
	struct series_list series;
	struct {
		struct station *items; /* ancestors first */
		size_t count;
	} stations;
	struct {
		struct track *items; /* by instrument and case */
		size_t count;
	} tracks;
	bool mixes_series; /* the user asked to compare what is otherwise kept apart */
	unsigned mixes; /* the differences that are then passed over */
	unsigned kept_apart; /* the others, as far as results on the line have them */
	size_t runs_elsewhere; /* on other branches or before --since, and so left out */
	size_t runs_without_commit; /* from before the repository had one */
	size_t runs_unselected; /* left out by --tag, --on or --instrument */
	size_t runs_uncommitted; /* left out for --drift */
	size_t runs_of_load; /* likewise */
	size_t routes_without_numbers; /* results of load tests that would else be on the line */
	size_t commits_ahead; /* on the line after the last station */
	bool has_dirty_tip; /* one of the runs left out for --drift is of the line's newest commit */
	bool is_cut; /* the clone is shallow, so the runs elsewhere may be of older commits */
};

/*
 * Takes the filters, --history, --branch, --since, --tag, --on, --instrument and --mix from the arguments. `directory`
 * is the project's. Release the timeline in any case.
 */
bool timeline_load(struct timeline *timeline, const char *directory, const struct arguments *arguments,
	const struct strings *filters, struct error *error);

/* Whether the point may be compared with the track's newest result. */
bool timeline_compares(const struct timeline *timeline, const struct track *track, const struct point *point);

/* The last that any case has a result of this instrument at, or 0. */
size_t timeline_last_station(const struct timeline *timeline, enum instrument instrument);

void timeline_release(struct timeline *timeline);

#endif
