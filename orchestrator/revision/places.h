/* The repository, the tree that stands in for it, and how a path of the one becomes a path of the other. */
#ifndef REVISION_PLACES_H
#define REVISION_PLACES_H

#include "base/memory.h"

/* Both are real paths. All results are the caller's to free. */
struct places {
	char *root;
	char *tree;
};

/* Where a path leads from the directory: relative to the root, or NULL if that is outside. It need not exist. */
char *places_relative(const struct places *places, const char *directory, const char *path);

/* The same as an absolute path, which is in the tree if the place is in the repository. */
char *places_redirect(const struct places *places, const char *directory, const char *path);

/* For the `redirect` of a scan whose listed paths are the repository's. The context is the places. */
char *places_redirect_link(const char *path, const char *target, void *context);

/* Replaces the one directory with the other wherever the text names it. */
char *places_replace(const char *text, const char *from, const char *to);

#endif
