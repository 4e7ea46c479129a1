/* What a replay tells: a line for each commit, how far it has come, and a summary. */
#ifndef REPORT_REPLAY_LOG_H
#define REPORT_REPLAY_LOG_H

#include "history/record.h"
#include "report/progress.h"
#include "revision/itinerary.h"

enum fate {
	FATE_MEASURED,
	FATE_UNCHANGED,
	FATE_KNOWN,
	FATE_TOO_OLD,
	FATE_FAILED,
	FATE_COUNT
};

/* One case at one commit. */
struct replayed {
	enum fate fate;
	double values[VALUE_COUNT]; /* NAN for what it lacks */
	const char *cause; /* borrowed; NULL unless it failed by itself */
};

/* Set the fields up to `laborious_stops`; the rest starts as zero. */
struct replay_log {
	const struct itinerary *itinerary;
	const struct cases *cases;
	enum instrument instrument;
	bool writes_json;
	size_t laborious_stops; /* those for which the history lacks something */

	struct progress progress;
	json_t *commits;
	double *earlier_values; /* the latest of each case */
	struct strings causes; /* those that were shown for the commit before */
	size_t totals[FATE_COUNT];
	size_t done_stops;
	size_t done_laborious_stops;
	size_t failed_stops;
	uint64_t started_at;
	uint64_t paced_from; /* the end of the first laborious stop, which pays for the start */
};

/* Release the log in any case. */
bool replay_log_begin(struct replay_log *log, struct error *error);

/* On a terminal, says what is going on at the next commit. */
bool replay_log_status(struct replay_log *log, const char *activity, struct error *error);

/* Takes the next commit, with a result for each case. `problem` is why it could not be set up, or NULL. */
bool replay_log_commit(struct replay_log *log, const struct replayed *results, bool was_laborious, const char *problem,
	struct error *error);

/* The commands that it points to get the options. */
bool replay_log_finish(struct replay_log *log, json_t *environment, const char *options, struct error *error);

/* Whether there are numbers, and nothing failed. */
bool replay_log_is_whole(const struct replay_log *log);

void replay_log_release(struct replay_log *log);

#endif
