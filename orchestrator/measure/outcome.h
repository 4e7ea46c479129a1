/* Turns what an ended worker left into the numbers of its case, or into the reason why there are none. */
#ifndef MEASURE_OUTCOME_H
#define MEASURE_OUTCOME_H

#include "measure/engine.h"
#include "measure/pool.h"
#include "model/suite.h"

/* Returns whether the case may go on to be counted. */
bool outcome_of_check(struct bench_case *bench_case, struct worker *worker);

/* A case that has numbers already must get the same ones again. A profile's files are relative to the directory. */
void outcome_of_count(
	struct bench_case *bench_case, struct worker *worker, const struct engine *engine, const char *directory);

#endif
