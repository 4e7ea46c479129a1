/* All that the numbers depend on besides the code: a JSON object of strings. */
#ifndef RESULTS_ENVIRONMENT_H
#define RESULTS_ENVIRONMENT_H

#include <jansson.h>

#include "base/strings.h"

/* `php_build` is a worker's description of itself. The caller drops the result. */
json_t *environment_describe(const json_t *php_build, const char *engine);

bool environment_is_valid(const json_t *environment);

/* Adds a line for each difference, like "php: 8.4.1 NTS, was 8.3.9 NTS". */
void environment_compare(const json_t *now, const json_t *before, struct strings *changes);

#endif
