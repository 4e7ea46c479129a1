#ifndef COMMANDS_MACHINE_MEASURING_H
#define COMMANDS_MACHINE_MEASURING_H

#include "commands/commands.h"
#include "commands/machine/output.h"

/* Runs the stages that the arguments choose, shows each when it is done, and saves the report. */
enum exit_code machine_measure(struct project *project, struct machine_output *output, struct error *error);

#endif
