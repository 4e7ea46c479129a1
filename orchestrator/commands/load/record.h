/* Adds a load test to the history, and finds an earlier one there. */
#ifndef COMMANDS_LOAD_RECORD_H
#define COMMANDS_LOAD_RECORD_H

#include "commands/recording.h"
#include "model/load.h"

/*
 * Before the load starts: checks --history, --no-history and --tag, and notes the command line and the state of git.
 * The project need not be open. End with recording_release() in any case.
 */
bool load_record_begin(struct recording *recording, const struct project *project, struct error *error);

/* For a run that was not interrupted, even if it failed. A store that cannot be written costs a notice on stderr. */
void load_record_save(struct recording *recording, const struct load_run *run);

/* Whether the value of --compare is "last" or a number, and so names a run of the history and no file. */
bool load_record_is_named(const char *name);

/* Reads that run. Release it in any case. */
bool load_record_find(struct load_run *run, const struct project *project, const char *name, struct error *error);

#endif
