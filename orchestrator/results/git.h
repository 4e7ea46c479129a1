/* Which code a run counted. */
#ifndef RESULTS_GIT_H
#define RESULTS_GIT_H

#include <jansson.h>

/*
 * Sets "commit" and "changes", a hash of what differs from it. Each is null where there is none, as
 * outside a repository. Of the files that git does not track, only PHP files are changes.
 */
void git_describe(json_t *object, const char *directory);

#endif
