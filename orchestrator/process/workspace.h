/* The temporary directory of one command, private to the user. */
#ifndef PROCESS_WORKSPACE_H
#define PROCESS_WORKSPACE_H

#include "base/error.h"

/* All zero is a closed one. */
struct workspace {
	char *path;
	int lock;
};

/*
 * Also clears what commands that were killed have left. `fallback` is a private directory, or NULL, for where others
 * could swap what is in TMPDIR.
 */
bool workspace_open(struct workspace *workspace, const char *fallback, struct error *error);

/* Removes it, with all that it holds. */
void workspace_close(struct workspace *workspace);

/* Fails, with the cause, if nothing more can be written there. */
bool workspace_has_room(const struct workspace *workspace, struct error *error);

/* The directory that all of the user's running commands share, beside their own. Fails if someone else has its name. */
bool workspace_join_common(struct workspace *common, const struct workspace *own);

/* The last to leave removes it. */
void workspace_leave_common(struct workspace *common);

#endif
