#include "lane.h"

#include <math.h>
#include <sys/param.h>

#include "connection.h"
#include "effort.h"

#define SHORTEST_WATCH UINT64_C(1000000)

struct slot {
	struct lane *lane;
	struct connection connection;
	bool is_busy;
	uint64_t free_since;
	uint64_t timed_from;
};

struct lane {
	struct ledger *ledger;
	struct schedule *schedule; /* NULL while the connections are opened */
	struct reactor reactor;
	struct slot *slots;
	unsigned count;
	struct slot **free_ring; /* the one that has been free the longest comes first */
	unsigned first_free;
	unsigned free_count;
	uint64_t spacing; /* at a rate, the time from one request of a connection to its next */
};

static void make_free(struct slot *slot, uint64_t now)
{
	struct lane *lane = slot->lane;
	slot->is_busy = false;
	slot->free_since = now;
	lane->free_ring[(lane->first_free + lane->free_count++) % lane->count] = slot;
}

static void finish(void *owner, CURLcode code)
{
	struct slot *slot = owner;
	struct lane *lane = slot->lane;
	struct ledger *ledger = lane->ledger;
	struct outcome outcome;
	uint64_t now = uv_hrtime();
	if (!connection_finish(&slot->connection, code, &outcome))
		return;
	ledger->http_version = MAX(ledger->http_version, slot->connection.http_version);
	if (outcome.fate != FATE_SUCCESS) {
		ledger_add_failure(ledger, outcome.fate, outcome.cause, now - slot->timed_from);
	} else if (lane->schedule) {
		ledger_add_success(ledger, lane->schedule, now, now - slot->timed_from);
		ledger->bytes += outcome.bytes;
		if (outcome.connecting)
			histogram_add(&ledger->connecting, outcome.connecting);
	}
	make_free(slot, now);
}

/* A pause of the generator also delays the requests that become due meanwhile, and then wait for a connection. */
static void note_lateness(struct lane *lane, uint64_t lateness)
{
	for (uint64_t passed = 0; passed <= lateness; passed += lane->spacing)
		histogram_add(&lane->ledger->lateness, lateness - passed);
}

/* A wait for a connection is the server's doing, and part of the latency. Any delay after that is the generator's. */
static void send_request(struct lane *lane, uint64_t due, uint64_t now)
{
	struct slot *slot = lane->free_ring[lane->first_free];
	lane->first_free = (lane->first_free + 1) % lane->count;
	lane->free_count--;
	uint64_t lateness = now - MAX(due, slot->free_since);
	if (lane->spacing)
		note_lateness(lane, lateness);
	slot->timed_from = due + lateness;
	slot->is_busy = true;
	lane->ledger->last_sent = now;
	connection_start(&slot->connection, now, now - slot->free_since);
}

/* A request may be done at once, so this takes each connection at most once: the other sockets need their turn. */
static void send_what_is_due(void *context)
{
	struct lane *lane = context;
	for (unsigned left = lane->schedule ? lane->free_count : 0; left; left--) {
		uint64_t now = uv_hrtime();
		uint64_t due;
		if (!schedule_take(lane->schedule, now, &due))
			return;
		send_request(lane, due, now);
	}
}

struct lane *lane_new(const struct target *target, unsigned connections, struct ledger *ledger)
{
	struct lane *lane = xcalloc(1, sizeof *lane);
	*lane = (struct lane){
		.ledger = ledger,
		.reactor = {.on_done = finish, .on_turn = send_what_is_due, .context = lane},
		.slots = xcalloc(connections, sizeof *lane->slots),
		.count = connections,
		.free_ring = xcalloc(connections, sizeof(struct slot *)),
	};
	reactor_open(&lane->reactor);
	for (struct slot *slot = lane->slots; slot < lane->slots + connections; slot++) {
		slot->lane = lane;
		connection_open(&slot->connection, &lane->reactor, target, slot);
		make_free(slot, 0);
	}
	return lane;
}

void lane_open_connections(struct lane *lane)
{
	for (unsigned i = 0; i < lane->count; i++) {
		uint64_t now = uv_hrtime();
		send_request(lane, now, now);
	}
	while (lane->free_count < lane->count)
		reactor_turn(&lane->reactor, SCHEDULE_NEVER);
}

/* With all connections busy nothing is sent, so only an alarm that comes late shows a pause of the generator. */
static void wait_for_a_connection(struct lane *lane, uint64_t limit)
{
	uint64_t alarm = lane->spacing ? MIN(limit, uv_hrtime() + MAX(lane->spacing, SHORTEST_WATCH)) : limit;
	reactor_turn(&lane->reactor, alarm);
	uint64_t now = uv_hrtime();
	for (unsigned i = 0; lane->spacing && now > alarm + lane->spacing && i < lane->count; i++)
		note_lateness(lane, now - alarm);
}

static void run_until(struct lane *lane, uint64_t limit)
{
	for (uint64_t now = uv_hrtime(); now < limit; now = uv_hrtime()) {
		send_what_is_due(lane);
		uint64_t next = schedule_next(lane->schedule, uv_hrtime());
		if (next == SCHEDULE_NEVER && lane->free_count == lane->count)
			return;
		if (lane->free_count)
			reactor_turn(&lane->reactor, MIN(next, limit));
		else
			wait_for_a_connection(lane, limit);
	}
}

static void run_and_watch_effort(struct lane *lane)
{
	struct effort before = effort_so_far(&lane->reactor);
	run_until(lane, lane->schedule->end);
	struct effort after = effort_so_far(&lane->reactor);
	double length = (double)(MAX(uv_hrtime(), lane->schedule->end) - lane->schedule->start);
	lane->ledger->busy = fmin(1, effort_busy_time(&before, &after) / length);
	lane->ledger->cpu = fmin(1, (after.running - before.running) / length);
}

void lane_follow(struct lane *lane, struct schedule *schedule, unsigned all_connections)
{
	lane->schedule = schedule;
	lane->spacing = schedule->rate ? (uint64_t)ceil(1e9 * all_connections / schedule->rate) : 0;
	run_and_watch_effort(lane);
	run_until(lane, schedule->stop);
	for (struct slot *slot = lane->slots; slot < lane->slots + lane->count; slot++)
		if (slot->is_busy) {
			reactor_cancel(&lane->reactor, slot->connection.transfer);
			ledger_add_failure(
				lane->ledger, FATE_UNFINISHED, "no answer by the end", uv_hrtime() - slot->timed_from);
		}
}

void lane_free(struct lane *lane)
{
	for (unsigned i = 0; i < lane->count; i++)
		connection_close(&lane->slots[i].connection);
	reactor_close(&lane->reactor);
	free(lane->free_ring);
	free(lane->slots);
	free(lane);
}
