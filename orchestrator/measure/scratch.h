#ifndef MEASURE_SCRATCH_H
#define MEASURE_SCRATCH_H

/*
 * The cases' scratch directories. A path is hashed into PHP's tables, so another name means other cache
 * misses. Each is therefore named after its case alone, outside the workspace, whose name varies.
 */
#include <jansson.h>

#include "process/workspace.h"

/* All zero is an empty one. */
struct scratch {
	struct workspace common;
	json_t *paths; /* by ID, as messages have them */
};

/* The case's directory, which is made on the first call, for the caller to drop. NULL if it cannot be made. */
json_t *scratch_provide(struct scratch *scratch, const struct workspace *own, const char *id);

/* Removes the directories. */
void scratch_release(struct scratch *scratch);

#endif
