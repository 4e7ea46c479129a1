/* An explanation as JSON, in results and in the report. docs/reports.md describes it. */
#ifndef RESULTS_EXPLANATION_JSON_H
#define RESULTS_EXPLANATION_JSON_H

#include <jansson.h>

#include "model/explanation.h"

/* The caller drops the result. */
json_t *explanation_to_json(const struct explanation *explanation);

/* NULL unless the JSON, which may come from anyone or be NULL, is a sound explanation. */
struct explanation *explanation_from_json(const json_t *json);

#endif
