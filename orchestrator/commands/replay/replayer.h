/* Measures today's cases at one commit after another, with either instrument. */
#ifndef COMMANDS_REPLAY_REPLAYER_H
#define COMMANDS_REPLAY_REPLAYER_H

#include "commands/recording.h"
#include "commands/revisions.h"
#include "report/replay_log.h"
#include "timing/pace.h"
#include "timing/timer.h"

/* What became of a case where it last ran. Its numbers or its failure are in the suite's case. */
struct last_run {
	struct reach reach; /* unknown once a commit has concerned it */
	bool was_too_old;
};

/* Set the project of the revisions; the rest starts as zero. It must not move. */
struct replayer {
	struct revisions revisions; /* times need only its stage */
	struct pace_options pace_options;
	struct timer timer;
	json_t *environment;
	struct recording recording;
	struct replay_log log;
	struct last_run *last_runs; /* for each selected case, once one has been counted */
	const char *last_commit; /* up to which their reaches have been checked */
	json_t *written; /* the set of files that any case wrote, from sources that those who read them never open */
};

/* The work at one commit. */
struct visit {
	const char *commit;
	struct replayed *results; /* for each selected case; those that are not FATE_KNOWN start as FATE_FAILED */
	struct record record;
	struct error obstacle; /* why the commit cannot be set up */
};

/* Each fills in the visit, and fails only if the command cannot go on. */
bool replayer_count(struct replayer *replayer, struct visit *visit, struct error *error);
bool replayer_time(struct replayer *replayer, struct visit *visit, struct error *error);

/* Each opens the project, its stage and its servers, selects the cases and sets the environment. */
bool replayer_open_for_counts(struct replayer *replayer, struct error *error);
bool replayer_open_for_times(struct replayer *replayer, struct error *error);

/* Returns whether the stage holds the commit. If not, the visit has its obstacle. */
static inline bool replayer_show(struct replayer *replayer, struct visit *visit)
{
	return replay_log_status(&replayer->log, "Setting it up", &visit->obstacle) &&
		stage_show(&replayer->revisions.stage, visit->commit, &visit->obstacle);
}

/* Takes the values of the result that was last added to the record. */
static inline void visit_settle(struct visit *visit, size_t index, enum fate fate)
{
	struct replayed *result = &visit->results[index];
	result->fate = fate;
	memcpy(result->values, visit->record.results.items[visit->record.results.count - 1].values,
		sizeof result->values);
}

#endif
