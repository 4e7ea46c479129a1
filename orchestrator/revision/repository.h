/* The git repository around a project, and the names of its commits. Results are the caller's to free. */
#ifndef REVISION_REPOSITORY_H
#define REVISION_REPOSITORY_H

#include "base/error.h"

/* The real path of the working tree's top, or NULL. */
char *repository_find(const char *directory, struct error *error);

/* The commit's full hash. For a name that is unknown the error has the command that fetches it. */
char *repository_resolve(const char *root, const char *name, struct error *error);

/* Whether the commit, given by its hash, is HEAD or one of its ancestors. */
bool repository_descends_from(const char *root, const char *commit);

bool repository_is_shallow(const char *root);

/* How to get the whole history, as the end of an error's message. */
const char *repository_unshallow_advice(void);

/* Like "1a2b3c4 Cache the parsed templates". */
char *repository_title(const char *root, const char *commit);

#endif
