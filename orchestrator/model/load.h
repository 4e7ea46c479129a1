/* The result of a load test. Nothing in it is secret. */
#ifndef MODEL_LOAD_H
#define MODEL_LOAD_H

#include "model/load_phase.h"
#include "model/load_plan.h"

/* Where the load came from. */
enum load_mode {
	LOAD_SELF_TEST, /* the server's own machine, so a rate is a floor */
	LOAD_REMOTE, /* the machine of the command, which is not the server's */
	LOAD_PAIRED, /* a machine that joined with the command of --pair */
	LOAD_MODE_COUNT
};

/* What the best rate of a sweep is. Only the first may be called a maximum. */
enum peak_kind {
	PEAK_MAXIMUM,
	PEAK_GENERATOR, /* the generator was the limit */
	PEAK_RISING, /* the sweep never flattened */
	PEAK_NONE, /* no level can be used */
	PEAK_KIND_COUNT
};

extern const char *const load_mode_names[LOAD_MODE_COUNT];
extern const char *const peak_kind_names[PEAK_KIND_COUNT];

/* It owns its members. */
struct load_route {
	char *name;
	char *origin;
	enum load_mode mode;
	char *problem; /* a sentence on why the method could not be finished, or NULL */
	double round_trip; /* seconds; NAN if the server was not reached */
	struct load_phase warm_up; /* kept only if it had no success, and so ended the route */
	struct {
		struct load_phase *items; /* by rising connections; the first has one */
		size_t count;
	} levels;
	struct load_phase steady;
	enum peak_kind peak_kind;
	double peak_rate; /* 0 for PEAK_NONE */
	unsigned concurrency; /* the lowest level within 5 % of that rate; 0 for PEAK_NONE */
};

/* It owns its members. All zero is an empty one. */
struct load_run {
	int64_t started_at; /* microseconds since 1970 */
	struct load_pace pace;
	double timeout;
	bool is_insecure;
	bool is_own_server; /* Tally served the standard routes itself */
	int io_delay; /* the milliseconds of the standard route "io"; -1 if the run has none */
	unsigned workers; /* what the levels went by; 0 if unknown */
	unsigned cores; /* likewise, of the server */
	unsigned most_connections; /* that the sweeps could use */
	json_t *server; /* the object that the environment route gave, or NULL */
	json_t *generator_machine; /* see results/machine.h */
	json_t *history; /* what "history import" needs beside the rest: see history/kept.h; or NULL */
	struct {
		struct load_route *items;
		size_t count;
	} routes;
};

/* What a request spends outside the server: the round trip, and connecting if the server closes each connection. */
double load_route_travel_time(const struct load_route *route);

/* The server's own time for a request: the median at one connection, less the travel time. NAN if unknown. */
double load_route_service_time(const struct load_route *route);

/* Whether its connections were about as busy as its rate and latency imply. If not, it is shown but not used. */
bool load_level_is_usable(const struct load_phase *level);

/* Whether the generator, and not the server, set the rate of this level. */
bool load_level_is_generator_bound(const struct load_phase *level, enum load_mode mode);

/* Adds up all phases that are kept. Only `fates` and `causes` of the sum are set. Release it. */
struct load_phase load_route_totals(const struct load_route *route);

/* It has a problem, or a request that was no success. Either fails the run. */
bool load_route_has_failed(const struct load_route *route);

void load_route_release(struct load_route *route);
void load_run_release(struct load_run *run);

#endif
