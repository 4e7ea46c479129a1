/* The suite that the code of -e makes. */
#ifndef DISCOVER_ONE_LINERS_H
#define DISCOVER_ONE_LINERS_H

#include "discover/suite_process.h"
#include "model/configuration.h"
#include "model/suite.h"
#include "process/workspace.h"

/* Stands for the file in the place of a failure. */
#define ONE_LINER_PLACE "-e"

struct one_liners {
	const struct strings *codes;
	const struct strings *setups; /* run one after the other */
};

/* Writes a benchmark for each code into the workspace, and loads them. They form a group, and the code is the ID. */
bool one_liners_discover(struct suite *suite, struct one_liners one_liners, struct suite_process *process,
	const struct configuration *configuration, const struct workspace *workspace, struct error *error);

/* Takes a "file:line" or NULL. Returns it, or ONE_LINER_PLACE with the line if the file is a one-liner's. */
char *one_liners_hide_file(char *location);

#endif
