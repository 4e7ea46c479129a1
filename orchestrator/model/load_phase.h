/* What came of one stretch of load on one route. */
#ifndef MODEL_LOAD_PHASE_H
#define MODEL_LOAD_PHASE_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* What became of a request that was due. Each has exactly one fate. */
enum fate {
	FATE_SUCCESS,
	FATE_STATUS, /* a whole answer, with a status that was not expected */
	FATE_TIMEOUT,
	FATE_ERROR, /* of the connection, TLS or HTTP */
	FATE_UNFINISHED, /* not sent, or not answered, a time-out after the end of the phase */
	FATE_COUNT
};

enum percentile {
	PERCENTILE_50,
	PERCENTILE_75,
	PERCENTILE_90,
	PERCENTILE_95,
	PERCENTILE_99,
	PERCENTILE_99_9,
	PERCENTILE_100,
	PERCENTILE_COUNT
};

struct percentile_entry {
	const char *name; /* like "p99", "p99.9" or "max" */
	double share;
};

extern const char *const fate_names[FATE_COUNT];
extern const struct percentile_entry percentile_table[PERCENTILE_COUNT];

struct cause {
	char *name; /* like "HTTP 500" or "connection reset"; never the server's or the user's text */
	uint64_t count;
};

struct causes {
	struct cause *items; /* the most frequent first */
	size_t count;
};

/* It owns its members. All zero is a phase that did not run. Times are in seconds, and NAN without a success. */
struct load_phase {
	unsigned connections;
	double seconds; /* for which requests became due */
	double asked_rate; /* a second; 0 if each connection sent as soon as it had its answer */
	double rate; /* successes a second */
	uint64_t fates[FATE_COUNT];
	struct causes causes; /* of all that was no success; they add up to that */
	uint64_t bytes; /* of the bodies of the successes */
	double mean; /* of the successes */
	double percentiles[PERCENTILE_COUNT]; /* failures count where they raise one, and not where they lower it */
	double connecting; /* the median time to connect, if most successes needed a new connection; else 0 */
	unsigned http_version; /* 10, 11 or 20; 0 without an answer */
	/* The shares of the time that the generator's busiest thread did not wait for the server, and had a CPU. */
	double generator_busy;
	double generator_cpu;
	double generator_lateness; /* at an asked rate, the 99th percentile of its own delay in sending; else 0 */
};

/* Its generator hardly ever waited for the server. */
bool load_phase_kept_generator_busy(const struct load_phase *phase);

uint64_t load_phase_due(const struct load_phase *phase);
uint64_t load_phase_failures(const struct load_phase *phase);

/* Whole nanoseconds, or null for NAN. The caller drops it. */
json_t *seconds_to_json(double seconds);

/* The one form of a phase, in messages, reports and files. One that did not run is null. The caller drops it. */
json_t *load_phase_to_json(const struct load_phase *phase);

/* False if it is not of that form, or its numbers contradict one another. Release the phase in any case. */
bool load_phase_from_json(struct load_phase *phase, const json_t *json);

void load_phase_release(struct load_phase *phase);

/* Adds to the cause of that name, and keeps the order. */
void causes_add(struct causes *causes, const char *name, uint64_t count);
void causes_release(struct causes *causes);

#endif
