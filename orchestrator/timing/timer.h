/* The native server from which timed processes are forked. */
#ifndef TIMING_TIMER_H
#define TIMING_TIMER_H

#include "measure/pool.h"
#include "model/configuration.h"

/* Set the fields up to `keeps_output`; the rest starts as zero. */
struct timer {
	const struct configuration *configuration;
	const struct installation *installation;
	const struct workspace *workspace;
	bool keeps_output; /* of cases that did not fail, too */

	struct pool pool;
	json_t *php_build; /* as a worker describes it, once timer_describe() has run */
};

/* Starts the server, which gets ready while the caller does other work. Release the timer in any case. */
bool timer_start(struct timer *timer, struct error *error);

bool timer_describe(struct timer *timer, struct error *error);

/* Its samplers must have been finished. It can be started again. */
void timer_release(struct timer *timer);

#endif
