#include "load/levels.h"

#include <math.h>
#include <sys/param.h>

#define FLAT_GAIN 1.05

/* A level shows that the rate is flat only if it has this many times the connections that reached the rate. */
#define CLEARLY_MORE 1.5

/* With unknown workers one flat doubling could be noise, so the sweep makes two. */
#define TWO_DOUBLINGS 4

#define OVERSHOOT 4
#define SAFE_SHARE_OF_TIMEOUT 0.8
#define SHORTEST_SERVICE 1e-6

/* A worker idles while an answer and the next request travel, so it takes this many connections to keep it busy. */
static double connections_per_worker(const struct sweep_basis *basis)
{
	return 1 + basis->travel_time / fmax(basis->service_time, SHORTEST_SERVICE);
}

/* Moves the nearest step there, but neither an end nor the step `fixed`. Returns the step that is now there, or 0. */
static size_t move_step(double steps[LADDER_STEPS], double level, size_t fixed)
{
	size_t nearest = 0;
	if (level <= steps[0] || level >= steps[LADDER_STEPS - 1])
		return 0;
	for (size_t i = 1; i < LADDER_STEPS - 1; i++)
		if (i != fixed && (!nearest || fabs(log(steps[i] / level)) < fabs(log(steps[nearest] / level))))
			nearest = i;
	steps[nearest] = level;
	return nearest;
}

size_t levels_ladder(const struct sweep_basis *basis, unsigned ladder[LADDER_STEPS])
{
	double factor = connections_per_worker(basis);
	double top = fmin(round(OVERSHOOT * basis->workers * factor), basis->most_connections);
	double steps[LADDER_STEPS];
	for (size_t i = 0; i < LADDER_STEPS; i++)
		steps[i] = round(pow(top, (double)i / (LADDER_STEPS - 1)));
	size_t knee = move_step(steps, round(basis->workers * factor), 0);
	/* A route that only computes is at its best once the cores are busy. */
	if (basis->cores && basis->cores < basis->workers)
		move_step(steps, round(basis->cores * factor), knee);
	size_t count = 0;
	for (unsigned last = 0; last < top; ladder[count++] = last) {
		double next = top;
		for (size_t i = 0; i < LADDER_STEPS; i++)
			next = steps[i] > last ? fmin(next, steps[i]) : next;
		last = (unsigned)next;
	}
	return count;
}

static const struct load_phase *best_level(const struct load_route *route)
{
	const struct load_phase *best = NULL;
	for (const struct load_phase *level = route->levels.items; level < route->levels.items + route->levels.count;
		level++)
		if (load_level_is_usable(level) && (!best || level->rate > best->rate))
			best = level;
	return best;
}

/* The first usable level with at least that many connections and that rate. */
static const struct load_phase *first_level_with(const struct load_route *route, double connections, double rate)
{
	for (const struct load_phase *level = route->levels.items; level < route->levels.items + route->levels.count;
		level++)
		if (load_level_is_usable(level) && level->connections >= connections && level->rate >= rate)
			return level;
	return NULL;
}

static const struct load_phase *knee_level(const struct load_route *route)
{
	const struct load_phase *best = best_level(route);
	return best ? first_level_with(route, 0, best->rate / FLAT_GAIN) : NULL;
}

/* The level that shows the rate to be flat, if there is one. */
static const struct load_phase *proof_level(const struct load_route *route)
{
	const struct load_phase *knee = knee_level(route);
	return knee ? first_level_with(route, knee->connections * CLEARLY_MORE, 0) : NULL;
}

static unsigned next_in_order(const struct load_route *route, const struct sweep_basis *basis)
{
	const struct load_phase *last = &route->levels.items[route->levels.count - 1];
	if (!last->fates[FATE_SUCCESS] || last->connections >= basis->most_connections)
		return 0;
	unsigned ladder[LADDER_STEPS];
	if (basis->workers && route->levels.count < levels_ladder(basis, ladder))
		return ladder[route->levels.count];
	/* Also past the ladder: there may be more workers than one pool has, behind a load balancer. */
	const struct load_phase *knee = knee_level(route);
	double enough = (knee ? knee->connections : 1) * (basis->workers ? CLEARLY_MORE : TWO_DOUBLINGS);
	return last->connections >= enough ? 0 : MIN(2 * last->connections, basis->most_connections);
}

/* Once the rate is flat, more connections only queue. The sweep must not fail a slow route by its own overload. */
unsigned levels_next(const struct load_route *route, const struct sweep_basis *basis)
{
	unsigned next = next_in_order(route, basis);
	const struct load_phase *proof = proof_level(route);
	return proof && next / proof->rate > SAFE_SHARE_OF_TIMEOUT * basis->timeout ? 0 : next;
}

void levels_judge(struct load_route *route)
{
	const struct load_phase *best = best_level(route);
	const struct load_phase *knee = knee_level(route);
	if (!best || !knee) {
		route->peak_kind = PEAK_NONE;
		return;
	}
	const struct load_phase *proof = proof_level(route);
	route->peak_rate = best->rate;
	route->concurrency = knee->connections;
	if (load_level_is_generator_bound(best, route->mode) || load_level_is_generator_bound(knee, route->mode) ||
		(proof && load_level_is_generator_bound(proof, route->mode)))
		route->peak_kind = PEAK_GENERATOR;
	else
		route->peak_kind = proof ? PEAK_MAXIMUM : PEAK_RISING;
}
