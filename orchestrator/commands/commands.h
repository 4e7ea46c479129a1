/* Each returns the exit code. With EXIT_INVALID the error says why. */
#ifndef COMMANDS_COMMANDS_H
#define COMMANDS_COMMANDS_H

#include "commands/project.h"

enum exit_code {
	EXIT_PASSED,
	EXIT_FAILED,
	EXIT_INVALID
};

enum exit_code command_run(struct project *project, struct error *error);
enum exit_code command_list(struct project *project, struct error *error);

#endif
