/* The plan, the progress and the result as they travel between paired machines. Each reader distrusts the sender. */
#ifndef LOAD_PAIR_MESSAGES_H
#define LOAD_PAIR_MESSAGES_H

#include "load/method.h"

/* The caller drops the results. */
json_t *pair_plan_to_json(const struct load_plan *plan);
json_t *pair_status_to_json(const struct load_status *status);

/* Release the plan in any case. */
bool pair_plan_from_json(struct load_plan *plan, const json_t *json, struct error *error);

bool pair_status_from_json(struct load_status *status, const json_t *json, const struct load_plan *plan);

/* Makes each route LOAD_PAIRED, but for those whose server is on the machine that made the load. */
void pair_run_mark(struct load_run *run);

/* Reads what load_run_to_json() made of a run of that plan, and marks it as paired. Release the run in any case. */
bool pair_run_from_json(struct load_run *run, const json_t *json, const struct load_plan *plan, struct error *error);

#endif
