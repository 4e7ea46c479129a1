/* Where a plan would send the requests of the machine that joins. */
#ifndef LOAD_PAIR_TARGETS_H
#define LOAD_PAIR_TARGETS_H

#include "load/generator.h"

/* Adds each method and origin once, like "GET https://example.com". Unlike a route's name, that cannot mislead. */
void pair_targets_list(const struct load_plan *plan, struct strings *targets);

/* The first origin that every machine would take for itself, or NULL. The caller frees it. */
char *pair_targets_name_loopback(const struct load_plan *plan);

/* The same for names that lead there from here. It opens a connection to find out, and sends no request. */
char *pair_targets_reach_loopback(struct generator *generator, const struct load_plan *plan, struct error *error);

#endif
