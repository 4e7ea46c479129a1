/* A timed run with every sample, as --save keeps it. docs/timing-reports.md describes the format. */
#ifndef RESULTS_TIMING_FILE_H
#define RESULTS_TIMING_FILE_H

#include "base/buffer.h"
#include "base/error.h"
#include "model/timing.h"

#define TIMING_FILE_FORMAT "tally-times"

enum {
	TIMING_FILE_VERSION = 1
};

/* The caller drops the results. `tally time --format=json` adds keys to them, so its output can be read too. */
json_t *timing_measured_to_json(const struct timing *timing, double outlier_range);
json_t *timing_to_json(const struct timing *timing, double outlier_range);
json_t *timed_run_to_json(const struct timed_run *run, double outlier_range);

/* A provider may give a password. Its words are left out, unless the ID shows them anyway. */
json_t *parameters_to_json(json_t *parameters, const char *id);

/* Takes the variables' values out of what timing_to_json() made, and the output unless it failed. */
void timing_json_redact(json_t *entry, const struct timing *timing, const struct strings *variables);

/* Whether there is no file, or one of a timed run. */
bool timing_file_may_replace(const char *path, struct error *error);

/* Whether the text is small enough to be read. The error continues a sentence that starts with the file. */
bool timing_file_is_within_limits(const struct buffer *text, struct error *error);

/* `variables` name the environment's variables whose values must not be kept. A run too large to read is refused. */
bool timing_file_write(const char *path, const struct timed_run *run, double outlier_range,
	const struct strings *variables, struct error *error);

/*
 * Checks the whole text, which may come from anyone. IDs are unique, and a timing has samples unless it failed or
 * was skipped. The error continues a sentence that starts with the file. Release the run in any case.
 */
bool timing_file_parse(struct timed_run *run, const struct buffer *text, struct error *error);

/* The same for what is parsed already. */
bool timed_run_from_json(struct timed_run *run, const json_t *root, struct error *error);

/* The same for a file, with an error that names it. */
bool timing_file_read(const char *path, struct timed_run *run, struct error *error);

#endif
