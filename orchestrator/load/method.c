#include "load/method.h"

#include <math.h>
#include <sys/param.h>

#include "base/clock.h"
#include "load/levels.h"
#include "load/server_facts.h"
#include "measure/cpus.h"
#include "results/machine.h"

#define STEADY_SHARE 0.7
#define SHORTEST_ROUND_TRIP 1e-6

enum {
	WARM_UP_CONNECTIONS = 8,
	SPARE_DESCRIPTORS = 64,
	DESCRIPTORS_OF_A_THREAD = 8,
	DESCRIPTORS_OF_THE_PROGRAM = 16,
	STEADY_RATE_OF_A_THREAD = 5000
};

/* The way of one route through the phases. */
struct course {
	struct generator *generator;
	const struct load_plan *plan;
	const struct load_observer *observer;
	const struct load_run *run;
	struct load_route *route;
	struct contact contact;
	struct load_status status;
};

void load_observer_tell(const struct load_observer *observer, const struct load_status *status)
{
	if (observer && observer->tell)
		observer->tell(observer->context, status);
}

static void pass_on_progress(void *context, double seconds, uint64_t successes, uint64_t failures)
{
	struct course *course = context;
	course->status.seconds = seconds;
	course->status.successes = successes;
	course->status.failures = failures;
	load_observer_tell(course->observer, &course->status);
}

/* A self-test leaves half of the CPUs to the server. At a rate, every idle thread wakes for each request. */
static unsigned threads_for(const struct course *course, unsigned connections, double rate)
{
	double threads = course->contact.is_local ? floor(cpus_available() / 2.0) : cpus_available();
	double descriptors = (double)course->generator->descriptors - connections - DESCRIPTORS_OF_THE_PROGRAM;
	threads = fmin(threads, fmin(connections, floor(descriptors / DESCRIPTORS_OF_A_THREAD)));
	return (unsigned)fmax(1, rate ? fmin(threads, ceil(rate / STEADY_RATE_OF_A_THREAD)) : threads);
}

static bool run_phase(
	struct course *course, enum load_step step, unsigned connections, struct load_phase *phase, struct error *error)
{
	const struct load_pace *pace = &course->plan->pace;
	double rate = step == STEP_STEADY ? STEADY_SHARE * course->route->peak_rate : 0;
	struct phase_order order = {
		.address = course->contact.address,
		.connections = connections,
		.threads = threads_for(course, connections, rate),
		.seconds = step == STEP_WARM_UP ? pace->warm_up
			: step == STEP_STEADY	? pace->steady
						: pace->level,
		.rate = rate,
		.is_warm_up = step == STEP_WARM_UP,
		/* That leaves 5 % more to a PHP-FPM that keeps all CPUs busy. */
		.gives_way = step == STEP_SWEEP && course->contact.is_local,
		.on_progress = pass_on_progress,
		.context = course,
	};
	course->status.step = step;
	course->status.connections = connections;
	course->status.asked_rate = rate;
	course->status.length = order.seconds;
	pass_on_progress(course, 0, 0, 0);
	return generator_load(course->generator, &course->plan->routes.items[course->status.route].request,
		&course->plan->transport, &order, phase, error);
}

static bool make_contact(struct course *course, struct error *error)
{
	struct load_route *route = course->route;
	if (!generator_contact(course->generator, &course->plan->routes.items[course->status.route].request,
		    &course->plan->transport, &course->contact, error))
		return false;
	route->problem = xstrdup_or_null(course->contact.problem);
	route->mode = course->contact.is_local ? LOAD_SELF_TEST : LOAD_REMOTE;
	if (route->problem)
		return true;
	route->round_trip = course->status.round_trip = course->contact.round_trip;
	course->status.ceiling = course->run->most_connections / fmax(route->round_trip, SHORTEST_ROUND_TRIP);
	course->status.step = STEP_REACHED;
	load_observer_tell(course->observer, &course->status);
	route->problem = server_facts_obstacle(course->run, route->name);
	return true;
}

static bool warm_up(struct course *course, struct error *error)
{
	struct load_route *route = course->route;
	if (!run_phase(course, STEP_WARM_UP, MIN(WARM_UP_CONNECTIONS, course->run->most_connections), &route->warm_up,
		    error))
		return false;
	if (route->warm_up.fates[FATE_SUCCESS])
		load_phase_release(&route->warm_up);
	else
		route->problem = xstrdup("No request of the warm-up succeeded.");
	return true;
}

static bool add_level(struct course *course, unsigned connections, struct error *error)
{
	struct load_phase level;
	double idle = course->contact.is_local ? cpus_idle_seconds() : NAN;
	bool has_run = run_phase(course, connections == 1 ? STEP_SINGLE : STEP_SWEEP, connections, &level, error);
	/* With no CPU to spare, a generator that waits for the server waits for the CPU that it has just given up. */
	if (has_run && course->contact.is_local)
		level.generator_busy = fmax(level.generator_busy, 1 - (cpus_idle_seconds() - idle) / level.seconds);
	APPEND(course->route->levels, level);
	return has_run;
}

static bool sweep(struct course *course, struct error *error)
{
	struct load_route *route = course->route;
	if (!add_level(course, 1, error))
		return false;
	struct sweep_basis basis = {
		.workers = course->run->workers,
		.cores = course->run->cores,
		.service_time = load_route_service_time(route),
		.travel_time = load_route_travel_time(route),
		.most_connections = course->run->most_connections,
		.timeout = course->run->timeout,
	};
	for (unsigned connections; (connections = levels_next(route, &basis));)
		if (!add_level(course, connections, error))
			return false;
	levels_judge(route);
	if (route->peak_kind == PEAK_NONE)
		route->problem = xstrdup("No level of the sweep gave a rate that can be used.");
	return true;
}

static bool hold_steady(struct course *course, struct error *error)
{
	return run_phase(course, STEP_STEADY, course->route->concurrency, &course->route->steady, error);
}

static bool follow(struct course *course, struct error *error)
{
	static bool (*const steps[])(struct course *, struct error *) = {make_contact, warm_up, sweep, hold_steady};
	bool may_go_on = true;
	for (size_t i = 0; may_go_on && i < COUNT_OF(steps) && !course->route->problem; i++)
		may_go_on = steps[i](course, error);
	contact_release(&course->contact);
	return may_go_on;
}

static bool begin_run(
	struct load_run *run, const struct generator *generator, const struct load_plan *plan, struct error *error)
{
	*run = (struct load_run){
		.started_at = clock_microseconds(),
		.pace = plan->pace,
		.timeout = plan->transport.timeout,
		.is_insecure = plan->transport.is_insecure,
		.io_delay = -1,
		.generator_machine = machine_describe(),
	};
	if (generator->descriptors <= SPARE_DESCRIPTORS)
		return error_set(error, "A load test needs more than %d open files, and \"ulimit -n\" allows %u.",
			SPARE_DESCRIPTORS, generator->descriptors);
	run->most_connections = MIN(LOAD_MOST_CONNECTIONS, generator->descriptors - SPARE_DESCRIPTORS);
	if (plan->most_connections)
		run->most_connections = MIN(run->most_connections, plan->most_connections);
	return true;
}

bool load_measure(struct generator *generator, const struct load_plan *plan, const struct load_observer *observer,
	struct load_run *run, struct error *error)
{
	if (!begin_run(run, generator, plan, error) ||
		(plan->environment.url && !server_facts_fetch(generator, plan, run, error)))
		return false;
	if (plan->workers)
		run->workers = plan->workers;
	for (size_t i = 0; i < plan->routes.count; i++) {
		const struct planned_route *planned = &plan->routes.items[i];
		struct load_route route = {
			.name = xstrdup(planned->name),
			.origin = xstrdup(planned->origin),
			.round_trip = NAN,
			.peak_kind = PEAK_NONE,
		};
		APPEND(run->routes, route);
		struct course course = {generator, plan, observer, run, &run->routes.items[i], .status.route = i};
		if (!follow(&course, error))
			return false;
	}
	return true;
}
