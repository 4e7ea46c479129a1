/* New contents for some files, to be written or shown as a patch. */
#ifndef ACCEPT_CHANGES_H
#define ACCEPT_CHANGES_H

#include "base/buffer.h"
#include "base/error.h"

struct file_change {
	char *path; /* with symbolic links followed, which git does not do */
	bool creates;
	struct buffer before, after;
};

/* All zero is empty. */
struct changes {
	struct file_change *items;
	size_t count;
};

/* Copies its arguments. `before` is NULL for a new file. Contents that are the same are no change. */
void changes_add(
	struct changes *changes, const char *absolute_path, const struct buffer *before, const struct buffer *after);

/*
 * Appends a patch with the files' own bytes, not escaped. Its paths start at the root of the repository, and
 * `git apply` takes it in any directory that holds all the files.
 */
void changes_patch(const struct changes *changes, struct buffer *patch);

/* Replaces no file unless all are written aside, and all still hold what they held before. */
bool changes_apply(const struct changes *changes, struct error *error);

void changes_release(struct changes *changes);

#endif
