#ifndef MEASURE_FAILURE_H
#define MEASURE_FAILURE_H

#include "measure/pool.h"

/*
 * Why an ended worker's case is not measured, for the caller to free, or NULL if all went well. The engine is NULL for
 * a native worker, and so is the problem unless it reported an exception or a fatal error.
 */
char *failure_of_worker(
	const struct worker *worker, const struct engine *engine, bool has_result, const json_t *problem);

#endif
