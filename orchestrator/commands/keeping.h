/* The steps of a run's --output. Without that option each does nothing. */
#ifndef COMMANDS_KEEPING_H
#define COMMANDS_KEEPING_H

#include "commands/commands.h"
#include "history/record.h"

/* It comes before all that can fail, so that a later compare cannot pass on the numbers of an earlier run. */
bool keeping_discard_earlier(const struct arguments *arguments, struct error *error);

/* While the cases of all shards are selected. The caller drops the result, which is NULL without --output. */
json_t *keeping_identify(const struct project *project, json_t *environment);

/* Writes results that say that the run has not finished. */
bool keeping_begin(const struct project *project, json_t *identity, struct error *error);

bool keeping_finish(const struct project *project, json_t *identity, const struct record *record, struct error *error);

/* The report is worth showing even if the results cannot be kept, so that error comes after it. Releases `not_kept`. */
enum exit_code keeping_conclude(enum exit_code reported, struct error *not_kept, struct error *error);

#endif
