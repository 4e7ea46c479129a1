/* Finds tally.php and the autoloader, and starts the suite process with them. */
#ifndef DISCOVER_CONFIGURE_H
#define DISCOVER_CONFIGURE_H

#include "discover/suite_process.h"
#include "model/configuration.h"
#include "process/installation.h"
#include "process/workspace.h"

/*
 * Sets the configuration's file, directory and autoloader. `named` is what --config says, or NULL, and
 * `paths` are those of the command line.
 */
bool configuration_locate(struct configuration *configuration, const char *named, const struct strings *paths,
	const struct installation *installation, struct error *error);

/* Stop the process whether or not this fails. */
bool configuration_start_process(const struct configuration *configuration, struct suite_process *process,
	const struct installation *installation, const struct workspace *workspace, struct error *error);

/* Has the started process set the rest. */
bool configuration_read(struct configuration *configuration, struct suite_process *process, struct error *error);

/* The same, and starts the process again if the ini entries call for that. */
bool configuration_load(struct configuration *configuration, struct suite_process *process,
	const struct installation *installation, const struct workspace *workspace, struct error *error);

#endif
