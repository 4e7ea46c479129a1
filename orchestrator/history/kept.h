/* What kept results, saved times and load tests carry for an import under their key "history", and the records made of
 * them. */
#ifndef HISTORY_KEPT_H
#define HISTORY_KEPT_H

#include "history/record.h"
#include "model/load.h"
#include "model/timing.h"
#include "results/file.h"

/* The value of that key, for the caller to drop. `shards` share the room in the results. */
json_t *kept_describe(const struct record *record, unsigned shards);

/* The same for a load test, whose file has all that its results are made from. */
json_t *kept_describe_facts(const struct run_facts *facts);

/* A shard, or a timed run or a load test. All zero is an empty one. */
struct piece {
	struct record record;
	struct shard shard;
	char *run; /* equal for pieces that may be shards of one run */
	char *source; /* equal only for copies of one file */
	bool is_undated; /* the file does not tell its start, so that is when the file was written */
};

/*
 * `written_at` is in microseconds since 1970. The results must be those of a run that finished. The error is as that
 * of run_facts_from_json(). Release the piece in any case.
 */
bool piece_of_results(struct piece *piece, const struct results_file *file, int64_t written_at, struct error *error);
bool piece_of_times(struct piece *piece, const struct timed_run *run, int64_t written_at, struct error *error);
bool piece_of_load(struct piece *piece, const struct load_run *run, struct error *error);

void piece_release(struct piece *piece);

#endif
