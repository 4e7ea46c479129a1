/*
 * A load test as a record, and back. A route's details are its "status" and, as "route", all of its JSON. The rest of
 * the run's JSON is the setting "load". The environment is that of the serving PHP.
 */
#ifndef HISTORY_LOAD_RECORD_H
#define HISTORY_LOAD_RECORD_H

#include "base/error.h"
#include "compare/load_limits.h"
#include "history/record.h"
#include "model/load.h"

/* The caller drops it. */
json_t *load_environment(const struct load_run *run);

/* The record has its facts. The error is as that of run_facts_from_json(). */
bool record_add_load(struct record *record, const struct load_run *run, struct error *error);

bool route_result_has_failed(const struct result *result);

/* They are settings, by the names of the routes. `limits` has one for each route. */
void facts_add_limits(struct run_facts *facts, const struct load_run *run, const struct load_limits *limits);

/* One for each result. The caller frees them. */
struct load_limits *revive_limits(const struct record *record);

/* Release the run in any case. */
bool revive_load(struct load_run *run, const struct record *record, struct error *error);

#endif
