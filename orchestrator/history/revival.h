/* Makes a record into what reports are made from. */
#ifndef HISTORY_REVIVAL_H
#define HISTORY_REVIVAL_H

#include "base/error.h"
#include "history/record.h"
#include "model/timing.h"

/* A benchmark for each case, with the status that it had. `directory` is the project's. */
void revive_counts(struct suite *suite, const struct record *record, const char *directory);

/* Release the run in any case. */
bool revive_times(struct timed_run *run, const struct record *record, struct error *error);

/* The absolute path of the benchmark's file, for the caller to free; NULL if the traits do not tell. */
char *traits_file(const json_t *traits, const char *directory);

#endif
