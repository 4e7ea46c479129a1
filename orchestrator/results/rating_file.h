/* A report of "tally machine" as it is saved. docs/machine.md describes the format. */
#ifndef RESULTS_RATING_FILE_H
#define RESULTS_RATING_FILE_H

#include "base/error.h"
#include "model/rating.h"

#define RATING_FILE_FORMAT "tally-machine"

enum {
	RATING_FILE_VERSION = 1
};

/* The caller drops the result. */
json_t *rating_to_json(const struct rating *rating);

/*
 * Checks the whole text, which may come from anyone, and passes over keys that it does not know. The error continues a
 * sentence that starts with the file. Release the rating in any case.
 */
bool rating_file_parse(struct rating *rating, const struct buffer *text, struct error *error);

/* The same for a file, with an error that names it. */
bool rating_file_read(const char *path, struct rating *rating, struct error *error);

/* Whether there is no file, or one of such a report. */
bool rating_file_may_replace(const char *path, struct error *error);

/* It checks that too. */
bool rating_file_replace(const char *path, const struct rating *rating, struct error *error);

/* Writes a file that did not exist, named after the start. The caller frees its path. NULL after an error. */
char *rating_file_add(const char *directory, const struct rating *rating, struct error *error);

#endif
