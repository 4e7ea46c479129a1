/* The temporary directory of one command, private to the user. */
#ifndef PROCESS_WORKSPACE_H
#define PROCESS_WORKSPACE_H

#include "base/error.h"

/* All zero is a closed one. */
struct workspace {
	char *path;
	int lock;
};

/* Also clears what commands that were killed have left. */
bool workspace_open(struct workspace *workspace, struct error *error);

/* Removes it, with all that it holds. */
void workspace_close(struct workspace *workspace);

#endif
