/* "tally load --join": makes the load for the machine that printed the invitation. It reads no project. */
#ifndef COMMANDS_LOAD_JOIN_H
#define COMMANDS_LOAD_JOIN_H

#include "commands/commands.h"

enum exit_code load_join(struct project *project, struct error *error);

#endif
