/* What a worker can be asked for. */
#ifndef MEASURE_REQUESTS_H
#define MEASURE_REQUESTS_H

#include "measure/pool.h"
#include "model/configuration.h"
#include "model/suite.h"

/* The type is "case" to count it and "time" to time it. The scratch directory is "" if it needs none. */
json_t *request_case(const char *type, const struct configuration *configuration, const struct bench_case *bench_case,
	const char *scratch);

/* Waits for a worker's description of its PHP. The caller drops it, whether or not this fails. */
bool request_description(struct pool *pool, json_t **php_build, struct error *error);

#endif
