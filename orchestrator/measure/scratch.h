#ifndef MEASURE_SCRATCH_H
#define MEASURE_SCRATCH_H

/*
 * The cases' scratch directories. A path is hashed into PHP's tables, so another name means other cache
 * misses. Each is therefore named after its case alone, outside the workspace, whose name varies. Commands that run
 * the same case take turns: a directory has that name only while a worker uses it.
 */
#include <jansson.h>

#include "process/workspace.h"

/* All zero is an empty one. */
struct scratch {
	const struct workspace *own;
	struct workspace common;
	int turns; /* a file with a lock for each name */
	json_t *ids; /* as keys: the cases that have a directory */
};

/*
 * Gives the case's directory, which is made on the first call, its name. `path` is for the caller to free, and NULL
 * while another command has the turn.
 */
bool scratch_take_turn(
	struct scratch *scratch, const struct workspace *own, const char *id, char **path, struct error *error);

/* Puts the directory by for the case's next turn. */
void scratch_end_turn(struct scratch *scratch, const char *id);

/* Removes the directories. */
void scratch_release(struct scratch *scratch);

#endif
