/* What a native worker does for a PHPBench subject besides measuring it: see php-lib/PhpBench/Errand.php. */
#ifndef MEASURE_ERRAND_H
#define MEASURE_ERRAND_H

#include "measure/pool.h"
#include "model/configuration.h"
#include "model/suite.h"

json_t *errand_request(
	const char *errand, const struct configuration *configuration, const struct bench_case *bench_case);

/* Takes the request, and waits. Returns the worker's answer, or NULL with the cause in `failure`. */
json_t *errand_run(struct pool *pool, json_t *request, double seconds, struct error *failure);

#endif
