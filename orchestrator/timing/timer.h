/* The native server from which timed processes are forked. */
#ifndef TIMING_TIMER_H
#define TIMING_TIMER_H

#include "measure/pool.h"
#include "model/configuration.h"
#include "model/timing.h"

/* Set the fields up to `keeps_output`; the rest starts as zero. */
struct timer {
	const struct configuration *configuration;
	const struct installation *installation;
	const struct workspace *workspace;
	bool keeps_output; /* of cases that did not fail, too */

	/* Optional: called before each sample that sampler_time() needs, with the time that those so far took. */
	bool (*on_sample)(const struct timing *timing, double spent, void *context, struct error *error);
	void *context;

	struct pool pool;
	json_t *php_build; /* as a worker describes it, once timer_describe() has run */
	pid_t latest_pid; /* of the worker that ended last */
	unsigned generation; /* as timer_renew() was last given it */
	unsigned short random[3];
	bool has_cpu;
	int cpu; /* on which its workers begin each sample */
};

/* The first half of timer_start(). It rewrites files that servers read, so none may be starting. */
bool timer_configure(struct timer *timer, struct error *error);

/* Starts the server, which gets ready while the caller does other work. Release the timer in any case. */
bool timer_start(struct timer *timer, struct error *error);

/* Replaces the server, whose samplers must have been finished. The generation is above 0. */
void timer_renew(struct timer *timer, unsigned generation, uint32_t seed);

/*
 * The lengths of strings that the next worker is to keep, so that its heap is laid out like no other's. Otherwise a
 * longer path or comment would bring all processes of one side the same luck. NULL until the timer has been renewed.
 */
json_t *timer_draw_padding(struct timer *timer);

bool timer_describe(struct timer *timer, struct error *error);

/* Its samplers must have been finished. It can be started again. */
void timer_release(struct timer *timer);

#endif
