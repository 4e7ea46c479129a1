/* New contents that are written beside a file, and take its place in one step. */
#ifndef BASE_REPLACEMENT_H
#define BASE_REPLACEMENT_H

#include "base/buffer.h"
#include "base/error.h"

struct replacement {
	char *target; /* with symbolic links followed, so that they stay links */
	char *aside;
};

/* Keeps the file's mode and owner. Release the replacement whether or not this fails. */
bool replacement_prepare(
	struct replacement *replacement, const char *path, const struct buffer *contents, struct error *error);
bool replacement_commit(struct replacement *replacement, struct error *error);

/* Unless it was committed, the file stays as it was. */
void replacement_release(struct replacement *replacement);

/* The three steps together. */
bool file_replace(const char *path, const struct buffer *contents, struct error *error);

/* From now on, each file that is written aside is first listed in this private directory. NULL ends that. */
void replacements_list_in(const char *directory);

/* Removes the files that are listed in the directory. Its command must have ended. */
void replacements_clear_listed(const char *directory);

#endif
