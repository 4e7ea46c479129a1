/* The orchestrator's side of tally-load, the program that makes every request. */
#ifndef LOAD_GENERATOR_H
#define LOAD_GENERATOR_H

#include "model/load_phase.h"
#include "model/load_plan.h"
#include "process/child.h"
#include "process/installation.h"

/* All zero is one that was never started. A started one must not move. */
struct generator {
	struct child child;
	unsigned descriptors; /* how many files it may have open */
};

/* Each string is NULL or owned. */
struct contact {
	char *problem; /* a sentence on why no connection could be made; the rest is then unset */
	char *address; /* the IP address that answered */
	bool is_local; /* it is one of this machine's */
	double round_trip; /* seconds */
};

/* One request. Times are seconds from its start. */
struct fetched {
	char *problem; /* a sentence on why there is no whole answer, or NULL */
	int status;
	struct strings headers; /* as they came, like "Server-Timing: total;dur=1.5" */
	struct buffer body; /* at most its first MiB */
	uint64_t bytes; /* of the whole body */
	double sending_at; /* the connection stood */
	double first_byte_at;
	double ended_at;
};

struct phase_order {
	const char *address; /* from generator_contact() */
	unsigned connections;
	unsigned threads;
	double seconds;
	double rate; /* requests that become due in a second; 0 to send as fast as answers come */
	bool is_warm_up; /* otherwise each connection is first opened, by a request that counts only if it fails */
	bool gives_way; /* an answer does not take a CPU from another process, which adds to its latency */
	/* Called a few times a second with the seconds that have passed and the counts so far. May be NULL. */
	void (*on_progress)(void *context, double seconds, uint64_t successes, uint64_t failures);
	void *context;
};

/* Stop the generator whether or not this fails. */
bool generator_start(struct generator *generator, const struct installation *installation, struct error *error);
void generator_stop(struct generator *generator);

/* The next message, for the caller to drop. NULL after an error: an interrupt, its death, or the deadline. */
json_t *generator_receive(struct generator *generator, uint64_t deadline, struct error *error);

/*
 * These fail only as generator_receive() does. What the server does wrong is part of the result, which is to be
 * released in any case.
 */
bool generator_contact(struct generator *generator, const struct request *request, const struct transport *transport,
	struct contact *contact, struct error *error);

/* `upload` is a number of made-up bytes to send as the body, or 0. The connection stays open for the next call. */
bool generator_fetch(struct generator *generator, const struct request *request, const struct transport *transport,
	uint64_t upload, struct fetched *fetched, struct error *error);

bool generator_load(struct generator *generator, const struct request *request, const struct transport *transport,
	const struct phase_order *order, struct load_phase *phase, struct error *error);

void contact_release(struct contact *contact);
void fetched_release(struct fetched *fetched);

#endif
