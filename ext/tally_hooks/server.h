#ifndef TALLY_SERVER_H
#define TALLY_SERVER_H

#include <stdbool.h>

/*
 * Forks a worker for each request of the orchestrator, and returns only in the workers. Where a fork
 * would not be private, it takes one request and is itself that worker.
 */
void server_run(void);

/* Whether this is a worker, or a fork of one. */
bool server_is_worker(void);

#endif
