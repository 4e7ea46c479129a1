/* One run as history keeps it, whether it was just measured, replayed or imported. */
#ifndef HISTORY_RECORD_H
#define HISTORY_RECORD_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/strings.h"

/* The numbers are stored. */
enum instrument {
	INSTRUMENT_COUNT = 1,
	INSTRUMENT_TIME = 2,
	INSTRUMENT_LOAD = 3,
	INSTRUMENT_END
};

/* A count has the metrics in their order. Memory is the last of both. */
enum {
	VALUE_MEDIAN, /* nanoseconds */
	VALUE_MAD,
	VALUE_MEMORY,
	VALUE_COUNT
};

/* Those of a route under load. A route that failed has none. */
enum {
	VALUE_RATE, /* requests a second; only if that is the maximum, and no lower bound */
	VALUE_P50, /* nanoseconds, in the steady phase; only if the generator kept its schedule */
	VALUE_P99
};

/* An import may add to those that a run was given. */
enum {
	RECORD_MOST_TAGS = 1000
};

/* What all results of a run share. It owns its members. */
struct run_facts {
	int64_t id; /* in the store; 0 before it is there */
	enum instrument instrument;
	int64_t started_at; /* microseconds since 1970 */
	char *commit; /* NULL without git */
	char *branch; /* NULL if there is none */
	char *changes; /* a hash of what differed from the commit; NULL for a clean tree */
	bool is_replayed; /* today's benchmarks ran on that commit's code, for "replay" or --against */
	char *command_line;
	struct strings tags;
	json_t *settings; /* an object: the selection, the name of --on, the pace and the like */
	json_t *environment; /* the PHP build: see results/environment.h */
	json_t *machine; /* see results/machine.h; NULL if an import does not tell */
};

/* One case in one run. It owns its members. history/load_record.h says what a route has. */
struct result {
	char *id;
	char *checksum; /* of the benchmark's code; "" if an import does not tell */
	double values[VALUE_COUNT]; /* NAN for what was not measured */
	json_t *traits; /* what stays alike from run to run, or NULL: "size", "parameters", "groups", "file", "line" */
	json_t *details; /* the rest, or NULL: a count's "expected", "status" and "cause"; all of timing_to_json() */
};

/* All zero is an empty one. */
struct record {
	struct run_facts facts;
	struct {
		struct result *items; /* in the suite's order, and each ID once */
		size_t count;
	} results;
};

/* Whether it is a count of something, and so whole and free of noise. */
bool value_is_exact(enum instrument instrument, size_t value);

/* The only one of which more is better. */
bool value_is_rate(enum instrument instrument, size_t value);

/* Whether it is a commit's full hash, and so safe to give to git. */
bool commit_is_hash(const char *text);

/* What is wrong with them, like "a negative number", or NULL. */
const char *run_facts_flaw(const struct run_facts *facts);
const char *values_flaw(const double values[VALUE_COUNT]);

void run_facts_release(struct run_facts *facts);
void record_release(struct record *record);

#endif
