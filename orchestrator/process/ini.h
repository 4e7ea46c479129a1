/* Copies of PHP's ini files, without the lines that load some extensions. */
#ifndef PROCESS_INI_H
#define PROCESS_INI_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/strings.h"

/* Appends the text, with each line that loads one of these extensions commented out. */
void ini_strip(struct buffer *out, const char *text, const struct strings *extensions);

/*
 * Copies the files, named one on each line, into a directory for PHP to scan. They stay separate, so
 * that a section or a mistake ends where it did. `all_text` gets what was written.
 */
bool ini_copy(const char *files, const struct strings *stripped, const char *directory, struct buffer *all_text,
	struct error *error);

#endif
