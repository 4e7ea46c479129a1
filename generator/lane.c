#include "lane.h"

#include <math.h>
#include <sys/param.h>

#include "reactor.h"

struct connection {
	struct lane *lane;
	CURL *transfer;
	CURLSH *pool; /* of this one socket, so that libcurl neither searches the others nor multiplexes over them */
	bool is_busy;
	bool needs_old_socket;
	bool starts_over; /* that socket was gone, and nothing has been sent */
	unsigned attempts;
	unsigned http_version; /* of its last answer; 0 after an error */
	uint64_t free_since;
	uint64_t timed_from;
};

struct lane {
	const struct target *target;
	struct ledger *ledger;
	struct schedule *schedule; /* NULL while the connections are opened */
	struct reactor reactor;
	struct connection *connections;
	unsigned count;
	struct connection **free_ring; /* the one that has been free the longest comes first */
	unsigned first_free;
	unsigned free_count;
	uint64_t spacing; /* at a rate, the time from one request of a connection to its next */
};

/*
 * If a server drops a connection that was in use before, libcurl silently sends the request again. That would hide
 * the failure, and repeat a POST. In HTTP/2 it is how a server says that it has not begun the request and wants a new
 * connection, unless there was a reset.
 */
static int check_attempt(void *context, char *theirs, char *ours, int their_port, int our_port)
{
	struct connection *connection = context;
	long number = 0;
	if (connection->attempts++) {
		curl_easy_getinfo(connection->transfer, CURLINFO_OS_ERRNO, &number);
		if (connection->http_version != 20 || number == ECONNRESET)
			return CURL_PREREQFUNC_ABORT;
	}
	if (connection->needs_old_socket) {
		curl_easy_getinfo(connection->transfer, CURLINFO_NUM_CONNECTS, &number);
		connection->starts_over = number;
	}
	return connection->starts_over ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
}

static void renew_transfer(struct connection *connection)
{
	struct lane *lane = connection->lane;
	curl_easy_cleanup(connection->transfer);
	connection->transfer = transfer_new(lane->target);
	curl_easy_setopt(connection->transfer, CURLOPT_SHARE, connection->pool);
	curl_easy_setopt(connection->transfer, CURLOPT_PREREQFUNCTION, check_attempt);
	curl_easy_setopt(connection->transfer, CURLOPT_PREREQDATA, connection);
	reactor_adopt(&lane->reactor, connection->transfer, connection);
}

static void start(struct connection *connection)
{
	struct lane *lane = connection->lane;
	/* libcurl adds up the second attempts of all of a handle's requests, and fails the one that makes the sixth. */
	if (connection->attempts > 1)
		renew_transfer(connection);
	connection->needs_old_socket =
		transfer_prepare_for_reuse(connection->transfer, lane->target, connection->http_version);
	/* libcurl keeps some connections of HTTP/2 after an error, though nothing more succeeds on them. */
	curl_easy_setopt(connection->transfer, CURLOPT_FRESH_CONNECT, (long)!connection->http_version);
	connection->starts_over = false;
	connection->attempts = 0;
	reactor_start(&lane->reactor, connection->transfer);
}

static void make_free(struct connection *connection, uint64_t now)
{
	struct lane *lane = connection->lane;
	connection->is_busy = false;
	connection->free_since = now;
	lane->free_ring[(lane->first_free + lane->free_count++) % lane->count] = connection;
}

static void note_answer(struct connection *connection, uint64_t now)
{
	struct lane *lane = connection->lane;
	uint64_t latency = now - connection->timed_from;
	long status = 0;
	curl_off_t bytes = 0;
	curl_easy_getinfo(connection->transfer, CURLINFO_RESPONSE_CODE, &status);
	curl_easy_getinfo(connection->transfer, CURLINFO_SIZE_DOWNLOAD_T, &bytes);
	lane->ledger->http_version = connection->http_version = transfer_http_version(connection->transfer);
	if (lane->target->transport.version == HTTP_2 && connection->http_version != 20) {
		ledger_add_failure(lane->ledger, FATE_ERROR, "HTTP/2 not offered", latency);
	} else if (!request_expects(&lane->target->request, status)) {
		char cause[32];
		snprintf(cause, sizeof cause, "HTTP %ld", status);
		ledger_add_failure(lane->ledger, FATE_STATUS, cause, latency);
	} else if (lane->schedule) {
		ledger_add_success(lane->ledger, lane->schedule, now, latency);
		lane->ledger->bytes += (uint64_t)bytes;
	}
}

static void finish(void *owner, CURLcode code)
{
	struct connection *connection = owner;
	uint64_t now = uv_hrtime();
	connection->http_version = 0;
	if (connection->starts_over) {
		start(connection);
		return;
	}
	if (code == CURLE_OK)
		note_answer(connection, now);
	else
		ledger_add_failure(connection->lane->ledger,
			code == CURLE_OPERATION_TIMEDOUT ? FATE_TIMEOUT : FATE_ERROR,
			transfer_cause(connection->transfer, code), now - connection->timed_from);
	make_free(connection, now);
}

/* A pause of the generator also delays the requests that become due during it, though they then wait for a connection.
 */
static void note_lateness(struct lane *lane, uint64_t lateness)
{
	for (uint64_t passed = 0; passed <= lateness; passed += lane->spacing)
		histogram_add(&lane->ledger->lateness, lateness - passed);
}

/* A wait for a connection is the server's doing, and part of the latency. Any delay after that is the generator's. */
static void send_request(struct lane *lane, uint64_t due, uint64_t now)
{
	struct connection *connection = lane->free_ring[lane->first_free];
	lane->first_free = (lane->first_free + 1) % lane->count;
	lane->free_count--;
	uint64_t lateness = now - MAX(due, connection->free_since);
	if (lane->spacing)
		note_lateness(lane, lateness);
	connection->timed_from = due + lateness;
	connection->is_busy = true;
	lane->ledger->last_sent = now;
	start(connection);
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
		.target = target,
		.ledger = ledger,
		.reactor = {.on_done = finish, .on_turn = send_what_is_due, .context = lane},
		.connections = xcalloc(connections, sizeof *lane->connections),
		.count = connections,
		.free_ring = xcalloc(connections, sizeof(struct connection *)),
	};
	reactor_open(&lane->reactor);
	for (struct connection *connection = lane->connections; connection < lane->connections + connections;
		connection++) {
		*connection = (struct connection){.lane = lane, .pool = curl_share_init()};
		curl_share_setopt(connection->pool, CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT);
		renew_transfer(connection);
		make_free(connection, 0);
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

static void run_until(struct lane *lane, uint64_t limit)
{
	for (uint64_t now = uv_hrtime(); now < limit; now = uv_hrtime()) {
		send_what_is_due(lane);
		uint64_t next = schedule_next(lane->schedule, uv_hrtime());
		if (next == SCHEDULE_NEVER && lane->free_count == lane->count)
			return;
		reactor_turn(&lane->reactor, lane->free_count ? MIN(next, limit) : limit);
	}
}

static double cpu_time(void)
{
	struct timespec time;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
	return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void run_and_watch_effort(struct lane *lane)
{
	uint64_t begun = uv_hrtime();
	uint64_t idle = reactor_idle_time(&lane->reactor);
	double cpu = cpu_time();
	run_until(lane, lane->schedule->end);
	uint64_t now = uv_hrtime();
	double length = (double)(MAX(now, lane->schedule->end) - lane->schedule->start);
	lane->ledger->busy =
		fmax(0, (double)(now - begun) - (double)(reactor_idle_time(&lane->reactor) - idle)) / length;
	lane->ledger->cpu = fmin(1, (cpu_time() - cpu) / length);
}

void lane_follow(struct lane *lane, struct schedule *schedule, unsigned all_connections)
{
	lane->schedule = schedule;
	lane->spacing = schedule->rate ? (uint64_t)ceil(1e9 * all_connections / schedule->rate) : 0;
	run_and_watch_effort(lane);
	run_until(lane, schedule->stop);
	for (struct connection *connection = lane->connections; connection < lane->connections + lane->count;
		connection++)
		if (connection->is_busy) {
			reactor_cancel(&lane->reactor, connection->transfer);
			ledger_add_failure(lane->ledger, FATE_UNFINISHED, "no answer by the end",
				uv_hrtime() - connection->timed_from);
		}
}

void lane_free(struct lane *lane)
{
	for (unsigned i = 0; i < lane->count; i++) {
		curl_easy_cleanup(lane->connections[i].transfer);
		curl_share_cleanup(lane->connections[i].pool);
	}
	reactor_close(&lane->reactor);
	free(lane->free_ring);
	free(lane->connections);
	free(lane);
}
