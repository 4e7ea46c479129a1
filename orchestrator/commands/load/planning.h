/* Makes the plan of a load test from the command line and tally.php. */
#ifndef COMMANDS_LOAD_PLANNING_H
#define COMMANDS_LOAD_PLANNING_H

#include "commands/project.h"
#include "model/load_plan.h"

/* All zero is an empty one. */
struct planning {
	struct load_plan plan;
	bool needs_own_server; /* the plan then waits for standard_routes_locate() */
	int io_delay; /* as in struct load_run */
};

/* The project's installation must be read, and its workspace open. Release the plan in any case. */
bool planning_read(struct planning *planning, struct project *project, struct error *error);

#endif
