/* What the store holds, laid out along one line of commits: what the history, the drift and the graph show. */
#ifndef HISTORY_TIMELINE_H
#define HISTORY_TIMELINE_H

#include "cli/options.h"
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
	const struct series *current; /* that of its newest run */
	struct point *points; /* by station, at least one; of every series, but the current one wins a station */
	size_t count;
};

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
	size_t runs_elsewhere; /* on other branches, and so left out */
};

/*
 * Takes the filters, --history, --branch, --tag, --on and --mix from the arguments. `directory` is the project's.
 * Release the timeline in any case.
 */
bool timeline_load(struct timeline *timeline, const char *directory, const struct arguments *arguments,
	const struct strings *filters, struct error *error);

/* Whether the point may be compared with the track's newest result. */
bool timeline_compares(const struct timeline *timeline, const struct track *track, const struct point *point);

/* A lasting change of one value between two neighbouring points that may be compared with each other. */
struct step {
	size_t point; /* the first with the new level */
	double before;
	double after;
};

struct steps {
	struct step *items;
	size_t count;
};

/* Those that stand out from the track's own noise, in order. The caller frees the items. */
struct steps timeline_find_steps(const struct timeline *timeline, const struct track *track, size_t value);

void timeline_release(struct timeline *timeline);

#endif
