/* Asks a server's environment route what serves the requests. */
#ifndef LOAD_SERVER_FACTS_H
#define LOAD_SERVER_FACTS_H

#include "load/generator.h"
#include "model/load.h"

/* Sets the run's `server`, `workers` and `cores`. */
bool server_facts_fetch(
	struct generator *generator, const struct load_plan *plan, struct load_run *run, struct error *error);

/* A sentence on why the server cannot serve the route of that name, for the caller to free, or NULL. */
char *server_facts_obstacle(const struct load_run *run, const char *route);

#endif
