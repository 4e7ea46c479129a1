/* What a project is recognised by. Each mark but a commit is a hash, so that no address or path is stored. */
#ifndef HISTORY_MARKS_H
#define HISTORY_MARKS_H

#include "base/strings.h"

/* Where a project lies. It owns its members. */
struct site {
	char *directory;
	char *folder; /* within the repository; "" at its top and without one */
	char *git_directory; /* the one that all worktrees share; NULL without a repository */
};

void site_find(struct site *site, const char *directory);
void site_release(struct site *site);
bool site_is_shallow(const struct site *site);

/* These add what there is, and only the first three run no git. */

/* This very copy of the repository, wherever it is moved on its file system. */
void marks_of_clone(const struct site *site, struct strings *marks);

/* For a project without commits: its directory together with each entry, and its path together with its suite. */
void marks_of_directory(const struct site *site, struct strings *marks);

/* The directory alone, for one in which a load test runs before it has any entry to be known by. */
void marks_of_bare_directory(const struct site *site, struct strings *marks);
bool site_is_bare(const struct site *site);

/* The repository that it was cloned from. One on this machine gives the mark that it has as a clone. */
void marks_of_origin(const struct site *site, struct strings *marks);

/* Where the first parents of HEAD end. It walks the whole history. */
void marks_of_root(const struct site *site, struct strings *commits);

/* The latest commits and their parents, which a shallow clone names even though it lacks them. */
void marks_of_recent_commits(const struct site *site, struct strings *commits);

/* Those of the candidates that the repository has. */
void marks_of_present_commits(const struct site *site, const struct strings *candidates, struct strings *commits);

/* Like "example.org/team/project", for each way to write the address. NULL for a path. The caller frees it. */
char *remote_address(const char *url);

#endif
