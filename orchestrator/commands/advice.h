/* The commands that a report suggests, spelled so that they work when pasted. The caller frees each. */
#ifndef COMMANDS_ADVICE_H
#define COMMANDS_ADVICE_H

#include "commands/gate.h"

/* "tally run" for the same suite and the same way of counting, without a selection. */
char *advice_rerun(const struct project *project, const char *against);

/* The same for a run of the history, under its name of --on. The project need not be open. */
char *advice_rerun_recorded(const struct project *project, const char *name, const char *against);

/* What accepts the numbers of this run, one command on each line. `kept` is where its results are, or NULL. */
char *advice_accept(const struct gate *gate, const char *kept);

#endif
