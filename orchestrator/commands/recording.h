/* Makes records of what a command measures, and adds them to the history. */
#ifndef COMMANDS_RECORDING_H
#define COMMANDS_RECORDING_H

#include "commands/gate.h"
#include "history/store.h"
#include "model/timing.h"

/* All zero is one that has not begun. */
struct recording {
	const struct project *project;
	char *directory; /* the project's */
	struct run_facts facts; /* of the working tree; without an environment */
	struct store store; /* closed until it could be opened */
	bool is_kept; /* in a file that may be imported */
	struct error problem; /* why nothing can be recorded; saving tells it */
	bool is_described; /* the history or such a file wants records; if not, they stay empty */
	bool is_off; /* by --no-history, or after a notice */
};

/* Whether --history, --no-history and --tag make sense. `unrecorded` names an option that records nothing, or is NULL.
 */
bool recording_check_options(const struct arguments *arguments, const char *unrecorded, struct error *error);

/* Notes the start, the command line and the state of git. The project need not be open. Release the recording. */
void recording_describe(struct recording *recording, const struct project *project, const char *directory);

/*
 * Does that, notes the selected benchmarks' checksums, and opens the store. That is best done
 * while servers start. What is wrong with the store does not fail it. Release the recording in any case.
 */
bool recording_begin(struct recording *recording, struct project *project, struct error *error);

/* A record of the working tree, with no results yet. */
struct record recording_new(const struct recording *recording, enum instrument instrument, json_t *environment);

/* Makes it one of today's benchmarks on that commit's code. */
void record_move_to_commit(struct record *record, const char *commit);

/* `original` is the suite's case, and `counted` the same or a stand-in that has the result. */
void recording_add_count(const struct recording *recording, struct record *record, const struct bench_case *original,
	const struct bench_case *counted);

void recording_add_timing(
	const struct recording *recording, struct record *record, const struct timing *timing, double outlier_range);

/* Whole records: of the selected cases as they were judged, and of a timed run. */
struct record recording_of_gate(const struct recording *recording, const struct gate *gate);
struct record recording_of_times(const struct recording *recording, const struct timed_run *run, double outlier_range);

/* Adds the record unless it is empty, and releases it. A store that cannot be written costs one notice on stderr. */
void recording_save(struct recording *recording, struct record *record);

void recording_release(struct recording *recording);

#endif
