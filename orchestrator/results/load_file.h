/* A load test as JSON: what --format=json prints and --save keeps. docs/load-reports.md describes the format. */
#ifndef RESULTS_LOAD_FILE_H
#define RESULTS_LOAD_FILE_H

#include "base/buffer.h"
#include "base/error.h"
#include "model/load.h"

#define LOAD_FILE_FORMAT "tally-load"

enum {
	LOAD_FILE_VERSION = 1,
	LOAD_MOST_LEVELS = 64
};

/* All text in them is escaped. The caller drops the results. */
json_t *load_route_to_json(const struct load_route *route);
json_t *load_run_to_json(const struct load_run *run);

/*
 * These check what may come from anyone, and pass over keys that they do not know. The error continues a sentence
 * that starts with the source, like "is damaged: it has no routes". Release the result in any case.
 */
bool load_run_from_json(struct load_run *run, const json_t *json, struct error *error);
bool load_file_parse(struct load_run *run, const struct buffer *text, struct error *error);

/* The same for a file, with an error that names it. */
bool load_file_read(const char *path, struct load_run *run, struct error *error);

/* Whether there is no file, or one of a load test. */
bool load_file_may_replace(const char *path, struct error *error);

/* It checks that too, and makes no directory. */
bool load_file_write(const char *path, const struct load_run *run, struct error *error);

#endif
