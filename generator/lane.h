/* The connections of one thread. Each carries one request at a time, also in HTTP/2. */
#ifndef GENERATOR_LANE_H
#define GENERATOR_LANE_H

#include "ledger.h"
#include "transfer.h"

struct lane;

/* The target and the ledger must outlive it. */
struct lane *lane_new(const struct target *target, unsigned connections, struct ledger *ledger);

/* Sends one request on each connection and waits for them all, so that no handshake is timed. Only failures count. */
void lane_open_connections(struct lane *lane);

/* Sends what is due, until nothing more is and all answers are in, or the schedule stops. */
void lane_follow(struct lane *lane, struct schedule *schedule, unsigned all_connections);

void lane_free(struct lane *lane);

#endif
