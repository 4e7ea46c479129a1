/* Whole files and trees of them. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include "base/buffer.h"
#include "base/error.h"

/* Appends the file to the buffer. A file above the limit, in bytes, is refused. */
bool file_read(const char *path, size_t limit, struct buffer *contents, struct error *error);

/* Waits if the descriptor does not block. A signal's handler makes it fail, unless it has SA_RESTART. Sets errno. */
bool descriptor_write(int descriptor, const struct buffer *contents);

/*
 * Writes into the file itself, which may be a pipe or a device. `flags` is O_TRUNC, O_APPEND or O_EXCL. A failure
 * leaves no part of the contents in a plain file.
 */
bool file_write(const char *path, int flags, const struct buffer *contents, struct error *error);

/* Makes its missing parents too. */
bool directory_make(const char *path, struct error *error);
bool directory_exists(const char *path);

/* Its path in the first of the directories, listed as in PATH, that has it, or NULL. The caller frees it. */
char *program_find(const char *name, const char *search);

/* Removes as much as it can of what the directory holds, and follows no link. */
void directory_empty(int directory);

/* The same, and then the directory itself, or whatever else has its name. */
void directory_remove(const char *path);

#endif
