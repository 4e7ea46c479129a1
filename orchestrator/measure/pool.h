/* Workers, and the fork servers of one kind that they come from. Servers are started as they are needed. */
#ifndef MEASURE_POOL_H
#define MEASURE_POOL_H

#include <sys/types.h>

#include "measure/engine.h"
#include "process/child.h"

struct worker {
	struct link link;
	pid_t pid; /* 0 until it has started */
	uint64_t started_at;
	uint64_t ended_at;
	struct ending ending; /* once this has happened, the link holds all that it sent */
	bool timed_out;
	char *lost; /* why it ended, if that was none of its own doing */

	/* The pool's own. */
	int child_ends[LINK_ENDS];
	struct server *server;
	double time_limit;
	json_t *request;
	unsigned attempts;
};

/* Set the recipe and the engine; the rest starts as zero. */
struct pool {
	struct recipe recipe;
	const struct engine *engine; /* NULL for native servers */
	bool is_ready; /* a server has started */
	bool cannot_fork; /* so each server is itself one worker */
	char *start_failure; /* how a server ended before it was ready, with what it printed */
	bool has_unknown_instruction; /* that was why */
	unsigned killed_starts; /* since a server was last ready */
	struct {
		struct server **items;
		size_t count;
	} servers;
	struct {
		struct worker **items;
		size_t count;
	} workers;
};

/* Starts a server now, so that it is ready sooner. */
void pool_warm_up(struct pool *pool);

/* Takes the request. The worker belongs to the pool until pool_free_worker(). Its time starts when it does. */
struct worker *pool_add_worker(struct pool *pool, json_t *request, double seconds);

/* Acts on what happened since the last call. Returns when it must be called again at the latest. */
uint64_t pool_step(struct pool *pool);

/* Kills it if it still runs. */
void pool_free_worker(struct pool *pool, struct worker *worker);

/* Ends all workers and servers. */
void pool_release(struct pool *pool);

#endif
