/* One connection to the server, which is opened again whenever it is lost. It carries one request at a time. */
#ifndef GENERATOR_CONNECTION_H
#define GENERATOR_CONNECTION_H

#include "model/load_phase.h"
#include "reactor.h"
#include "transfer.h"

/* An open one must not move. Moments are those of uv_hrtime(). */
struct connection {
	struct reactor_client client;
	const struct target *target;
	CURL *transfer;
	CURLSH *pool; /* of this one socket, so that libcurl neither searches the others nor multiplexes over them */
	bool is_spent; /* the transfer holds something of an earlier request */
	bool needs_old_socket;
	bool starts_over; /* that socket was gone, and nothing has been sent */
	bool is_in_head; /* of an answer */
	unsigned attempts;
	unsigned http_version; /* of its last answer; 0 after an error */
	uint64_t started_at;
	uint64_t connecting;
};

struct outcome {
	enum fate fate;
	char cause[64]; /* unless it is a success */
	uint64_t bytes;
	uint64_t connecting; /* the nanoseconds that it took to connect for this request, or 0 */
};

/* `owner` is what the reactor's on_done() gets. The target must outlive the connection. */
void connection_open(struct connection *connection, struct reactor *reactor, const struct target *target, void *owner);
void connection_close(struct connection *connection);

/* Sends the request, which may be done before this returns. `idle` is the time since the last was. */
void connection_start(struct connection *connection, uint64_t now, uint64_t idle);

/* For on_done(). False if nothing had been sent and it has started again. */
bool connection_finish(struct connection *connection, CURLcode code, struct outcome *outcome);

#endif
