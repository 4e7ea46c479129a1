/* Whole files and trees of them. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/buffer.h"
#include "base/error.h"

/* Appends the file to the buffer. A file above the limit, in bytes, is refused. */
bool file_read(const char *path, size_t limit, struct buffer *contents, struct error *error);

/* Writes into the file itself, which may be a pipe or a device. `flags` is O_TRUNC or O_APPEND. */
bool file_write(const char *path, int flags, const struct buffer *contents, struct error *error);

/* New contents that are written beside a file, and take its place in one step. */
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

/* Makes its missing parents too. */
bool directory_make(const char *path, struct error *error);
bool directory_exists(const char *path);

/* Removes as much as it can of what the directory holds, and follows no link. */
void directory_empty(int directory);

#endif
