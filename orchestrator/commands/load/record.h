/* Adds a load test to the history, and finds an earlier one there. */
#ifndef COMMANDS_LOAD_RECORD_H
#define COMMANDS_LOAD_RECORD_H

#include "commands/recording.h"
#include "compare/load_limits.h"

/*
 * Before the load starts: checks --history, --no-history and --tag, and notes the command line and the state of git.
 * The project need not be open. End with recording_release() in any case.
 */
bool load_record_begin(struct recording *recording, const struct project *project, struct error *error);

/*
 * For a run that was not interrupted, even if it failed. `limits` has one for each route. Call it before the run is
 * written as JSON, since it sets the run's `history`. A store that cannot be written costs a notice on stderr.
 */
void load_record_save(struct recording *recording, struct load_run *run, const struct load_limits *limits);

/* Whether the value of --compare is "last" or a number, and so names a run of the history and no file. */
bool load_record_is_named(const char *name);

/*
 * Reads the run of --compare, and gives it a name for the caller to free. The last is the newest that measured a route
 * of the plan. Release the run in any case.
 */
bool load_record_find(struct load_run *run, char **name, const struct project *project, const struct load_plan *plan,
	struct error *error);

#endif
