/* What one thread has seen in a phase. Its size does not grow with the requests. Times are in nanoseconds. */
#ifndef GENERATOR_LEDGER_H
#define GENERATOR_LEDGER_H

#include "histogram.h"
#include "model/load_phase.h"
#include "schedule.h"

/* All zero is an empty one. */
struct ledger {
	_Atomic uint64_t fates[FATE_COUNT]; /* another thread may read these meanwhile */
	struct causes causes;
	struct histogram successes;
	struct histogram failures;
	struct histogram lateness;
	struct histogram connecting; /* of the successes that needed a new connection */
	double success_time;
	uint64_t bytes;
	unsigned http_version;
	uint64_t last_sent;
	struct {
		uint64_t *items;
		size_t count;
	} closing; /* without a rate, when the successes after the end came: at most one for each connection */
	double busy;
	double cpu;
};

void ledger_add_success(struct ledger *ledger, const struct schedule *schedule, uint64_t now, uint64_t latency);
void ledger_add_failure(struct ledger *ledger, enum fate fate, const char *cause, uint64_t latency);
void ledger_merge(struct ledger *ledger, const struct ledger *other);

/* For the ledger of all threads, once they have ended. It adds the requests that none took. Release the phase. */
struct load_phase ledger_close(struct ledger *ledger, const struct schedule *schedule, unsigned connections);

void ledger_release(struct ledger *ledger);

#endif
