/* A load test that one machine plans and another carries out. docs/load-pairing.md describes it. */
#ifndef LOAD_PAIRING_H
#define LOAD_PAIRING_H

#include "load/method.h"
#include "load/pair_peer.h"

/* Whether the other machine will take the plan. */
bool pairing_check_plan(const struct load_plan *plan, struct error *error);

/* On the inviting side: load_measure(), done by the peer. A route's mode is LOAD_PAIRED or LOAD_SELF_TEST. */
bool pairing_measure(struct pair_peer *peer, const struct load_plan *plan, const struct load_observer *observer,
	struct load_run *run, struct error *error);

/* On the joining side. A plan that would load this machine's own loopback is refused. Release it in any case. */
bool pairing_take_plan(
	struct pair_peer *peer, struct generator *generator, struct load_plan *plan, struct error *error);

/* Measures, and delivers the run as the peer will read it. It stops at once if the peer does. Release the run. */
bool pairing_serve(struct pair_peer *peer, struct generator *generator, const struct load_plan *plan,
	const struct load_observer *observer, struct load_run *run, struct error *error);

#endif
