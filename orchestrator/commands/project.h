/* The user's project, as far as a command has loaded it. */
#ifndef COMMANDS_PROJECT_H
#define COMMANDS_PROJECT_H

#include "cli/options.h"
#include "discover/suite_process.h"
#include "model/configuration.h"
#include "model/suite.h"
#include "process/installation.h"
#include "process/workspace.h"

/* Set the arguments; the rest starts as zero. */
struct project {
	const struct arguments *arguments;
	struct installation installation;
	struct workspace workspace;
	struct configuration configuration;
	struct suite_process process;
	struct suite suite;
	struct cases selected;
};

/* Reads the installation and the configuration. */
bool project_open(struct project *project, struct error *error);

/* Loads the suite, and selects the cases that the arguments ask for. */
bool project_discover(struct project *project, struct error *error);

void project_close(struct project *project);

#endif
