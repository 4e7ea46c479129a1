#include "model/load.h"

#include <math.h>

/* By Little's law, rate x latency is the number of requests in flight. These bound its share of the connections. */
#define LEAST_IN_FLIGHT 0.5
#define MOST_IN_FLIGHT 1.3

#define OWNS_ITS_CPU 0.5

const char *const load_mode_names[LOAD_MODE_COUNT] = {"self-test", "remote", "paired"};
const char *const peak_kind_names[PEAK_KIND_COUNT] = {"maximum", "generator-limited", "still-rising", "none"};

double load_route_travel_time(const struct load_route *route)
{
	return route->round_trip + (route->levels.count ? route->levels.items[0].connecting : 0);
}

double load_route_service_time(const struct load_route *route)
{
	if (!route->levels.count || !route->levels.items[0].fates[FATE_SUCCESS])
		return NAN;
	return fmax(0, route->levels.items[0].percentiles[PERCENTILE_50] - load_route_travel_time(route));
}

bool load_level_is_usable(const struct load_phase *level)
{
	double in_flight = level->rate * level->mean / level->connections;
	return in_flight >= LEAST_IN_FLIGHT && in_flight <= MOST_IN_FLIGHT;
}

/* In a self-test a generator may also never wait because the server's workers take its CPU. They are the limit then. */
bool load_level_is_generator_bound(const struct load_phase *level, enum load_mode mode)
{
	return load_phase_kept_generator_busy(level) &&
		(mode != LOAD_SELF_TEST || level->generator_cpu >= OWNS_ITS_CPU);
}

static void add_phase(struct load_phase *totals, const struct load_phase *phase)
{
	for (int fate = 0; fate < FATE_COUNT; fate++)
		totals->fates[fate] += phase->fates[fate];
	for (size_t i = 0; i < phase->causes.count; i++)
		causes_add(&totals->causes, phase->causes.items[i].name, phase->causes.items[i].count);
}

struct load_phase load_route_totals(const struct load_route *route)
{
	struct load_phase totals = {0};
	add_phase(&totals, &route->warm_up);
	for (size_t i = 0; i < route->levels.count; i++)
		add_phase(&totals, &route->levels.items[i]);
	add_phase(&totals, &route->steady);
	return totals;
}

bool load_route_has_failed(const struct load_route *route)
{
	struct load_phase totals = load_route_totals(route);
	bool has_failed = route->problem || load_phase_failures(&totals);
	load_phase_release(&totals);
	return has_failed;
}

void load_route_release(struct load_route *route)
{
	free(route->name);
	free(route->origin);
	free(route->problem);
	load_phase_release(&route->warm_up);
	for (size_t i = 0; i < route->levels.count; i++)
		load_phase_release(&route->levels.items[i]);
	free(route->levels.items);
	load_phase_release(&route->steady);
	*route = (struct load_route){0};
}

void load_run_release(struct load_run *run)
{
	for (size_t i = 0; i < run->routes.count; i++)
		load_route_release(&run->routes.items[i]);
	free(run->routes.items);
	json_decref(run->server);
	json_decref(run->generator_machine);
	json_decref(run->history);
	*run = (struct load_run){0};
}
