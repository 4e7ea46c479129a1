/* Load tests of chosen figures, which no server would give twice. */
#ifndef TESTS_LOAD_RUNS_H
#define TESTS_LOAD_RUNS_H

#include <math.h>

#include "../check.h"
#include "load/levels.h"

static inline struct load_run new_run(void)
{
	return (struct load_run){
		.started_at = 1700000000123456,
		.pace = LOAD_STANDARD_PACE,
		.timeout = 30,
		.io_delay = -1,
		.most_connections = LOAD_MOST_CONNECTIONS,
		.generator_machine = json_pack("{ss ss ss}", "cpu", "Z80", "cores", "1", "memory", "1 GiB"),
	};
}

/* Each percentile is a tenth of the median above the one before. */
static inline struct load_phase new_phase(unsigned connections, double seconds, double rate, double median)
{
	struct load_phase phase = {.connections = connections, .seconds = seconds, .rate = rate, .mean = median};
	phase.fates[FATE_SUCCESS] = (uint64_t)ceil(rate * seconds);
	phase.http_version = 11;
	for (int i = 0; i < PERCENTILE_COUNT; i++)
		phase.percentiles[i] = median * (1 + i / 10.0);
	return phase;
}

static inline void add_failures(struct load_phase *phase, enum fate fate, const char *cause, uint64_t count)
{
	phase->fates[fate] += count;
	causes_add(&phase->causes, cause, count);
}

/* Valid until the next route is added. */
static inline struct load_route *add_unreached(struct load_run *run, const char *name)
{
	struct load_route route = {.name = xstrdup(name), .origin = xstrdup("http://app.test"), .round_trip = NAN};
	route.peak_kind = PEAK_NONE;
	route.problem = xstrdup("Cannot connect.");
	APPEND(run->routes, route);
	return &run->routes.items[run->routes.count - 1];
}

/* A server whose workers each take that long, swept with 1 to 8 connections. */
static inline struct load_route *add_route(struct load_run *run, const char *name, unsigned workers, double time)
{
	struct load_route *route = add_unreached(run, name);
	free(route->problem);
	route->problem = NULL;
	route->round_trip = time / 100;
	for (unsigned connections = 1; connections <= 8; connections *= 2) {
		double rate = fmin(connections, workers) / time;
		APPEND(route->levels, new_phase(connections, 6, rate, connections / rate));
	}
	levels_judge(route);
	route->steady = new_phase(route->concurrency, 10, 0.7 * route->peak_rate, time);
	route->steady.asked_rate = route->steady.rate;
	return route;
}

#endif
