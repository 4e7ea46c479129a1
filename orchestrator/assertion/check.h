/* Checks PHPBench's assertions on timed cases. */
#ifndef ASSERTION_CHECK_H
#define ASSERTION_CHECK_H

#include "model/timing.h"

/* Whether one of them needs the timing's `process_memory`. */
bool assertions_need_memory(const struct benchmark *benchmark);

/* Gives each timing those that failed or could not be checked. `comparisons` may be NULL. */
void assertions_check(const struct timings *timings, const struct timing_comparisons *comparisons);

#endif
