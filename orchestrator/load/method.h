/* Takes the routes of a plan through the phases, one route after the other. docs/load-method.md describes them. */
#ifndef LOAD_METHOD_H
#define LOAD_METHOD_H

#include "load/generator.h"
#include "model/load.h"

enum load_step {
	STEP_REACHED, /* told once for each route; only `round_trip` and `ceiling` of the figures are set */
	STEP_WARM_UP,
	STEP_SINGLE,
	STEP_SWEEP,
	STEP_STEADY,
	STEP_COUNT
};

/* Where the method stands. It is told when a phase starts, and a few times a second after that. */
struct load_status {
	size_t route; /* its index in the plan */
	enum load_step step;
	double round_trip;
	double ceiling; /* the most requests a second that the connections could carry over that round trip */
	unsigned connections;
	double asked_rate;
	double seconds; /* of the phase so far; more than `length` while the last answers are waited for */
	double length;
	uint64_t successes;
	uint64_t failures;
};

struct load_observer {
	void (*tell)(void *context, const struct load_status *status); /* may be NULL */
	void *context;
};

/* The observer may be NULL. */
void load_observer_tell(const struct load_observer *observer, const struct load_status *status);

/*
 * Fills all of the run but `is_own_server` and `io_delay`, which is -1. No route's mode is LOAD_PAIRED. A route that
 * fails is part of the run. This fails after an interrupt, if the generator dies, and if the plan's environment route
 * gives no description. Release the run in any case.
 */
bool load_measure(struct generator *generator, const struct load_plan *plan, const struct load_observer *observer,
	struct load_run *run, struct error *error);

#endif
