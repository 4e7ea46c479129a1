#include "tunnel_relay.h"

#include <math.h>
#include <openssl/err.h>
#include <poll.h>
#include <unistd.h>
#include <uv.h>

#include "base/buffer.h"
#include "base/json.h"
#include "channel.h"
#include "protocol.h"

/* An empty line at this interval tells a machine that has nothing to say from one that has vanished. */
#define PULSE_SECONDS 1.0

enum {
	MOST_VALUES = 500000
};

struct relay {
	SSL *tls;
	size_t longest;
	struct buffer incoming; /* the start of a line */
	struct buffer outgoing;
	bool is_within_line; /* of those that go out */
	double heard_at;
	double pulse_at;
};

double tunnel_now(void)
{
	return (double)uv_hrtime() / 1e9;
}

int tunnel_milliseconds_until(double deadline)
{
	return (int)fmin(fmax(ceil((deadline - tunnel_now()) * 1000), 0), INT_MAX);
}

short tunnel_awaited(const SSL *tls, int returned)
{
	int state = SSL_get_error(tls, returned);
	if (state == SSL_ERROR_WANT_READ)
		return POLLIN;
	return state == SSL_ERROR_WANT_WRITE ? POLLOUT : 0;
}

void tunnel_end(const char *cause, int number)
{
	channel_send("closed", json_pack("{ss si}", "cause", cause, "errno", number));
	_exit(0);
}

static void deliver_line(struct buffer *line)
{
	json_error_t problem;
	if (json_count_values(line->bytes, line->length) > MOST_VALUES)
		tunnel_end("oversized", 0);
	json_t *message = json_read_strictly(line->bytes, line->length, &problem);
	if (!json_is_object(message))
		tunnel_end("garbled", 0);
	buffer_release(line);
	channel_send("received", json_pack("{so}", "message", message));
}

static void take_piece(struct relay *relay, const char *bytes, size_t length)
{
	while (length) {
		const char *end = memchr(bytes, '\n', length);
		size_t part = end ? (size_t)(end - bytes) : length;
		if (relay->incoming.length + part > relay->longest)
			tunnel_end("oversized", 0);
		buffer_append(&relay->incoming, bytes, part);
		if (!end)
			return;
		if (relay->incoming.length)
			deliver_line(&relay->incoming);
		bytes += part + 1;
		length -= part + 1;
	}
}

/* Reads one record, so that a long message cannot hold up the pulse. Returns what to wait for. */
static short read_peer(struct relay *relay)
{
	char piece[SSL3_RT_MAX_PLAIN_LENGTH];
	ERR_clear_error();
	int length = SSL_read(relay->tls, piece, sizeof piece);
	if (length > 0) {
		take_piece(relay, piece, (size_t)length);
		relay->heard_at = tunnel_now();
		return POLLIN;
	}
	short awaited = tunnel_awaited(relay->tls, length);
	if (!awaited)
		tunnel_end("gone", 0);
	return awaited;
}

/* A failure is left for reading to find, since the peer's last words may still wait there. */
static short write_peer(struct relay *relay)
{
	if (!relay->outgoing.length)
		return 0;
	ERR_clear_error();
	int length = SSL_write(relay->tls, relay->outgoing.bytes, (int)relay->outgoing.length);
	short awaited = 0;
	if (length <= 0)
		awaited = tunnel_awaited(relay->tls, length);
	if (!awaited)
		buffer_truncate(&relay->outgoing, 0);
	return awaited;
}

static void read_orchestrator(struct relay *relay)
{
	char piece[65536];
	ssize_t length = TEMP_FAILURE_RETRY(read(PROTOCOL_CHANNEL_FD, piece, sizeof piece));
	if (length <= 0)
		_exit(0);
	buffer_append(&relay->outgoing, piece, (size_t)length);
	relay->is_within_line = piece[length - 1] != '\n';
}

static void keep_pulse(struct relay *relay)
{
	if (tunnel_now() < relay->pulse_at)
		return;
	relay->pulse_at = tunnel_now() + PULSE_SECONDS;
	if (!relay->outgoing.length && !relay->is_within_line)
		buffer_add(&relay->outgoing, "\n");
}

void tunnel_relay(SSL *tls, size_t longest)
{
	struct relay relay = {.tls = tls, .longest = longest, .heard_at = tunnel_now()};
	for (;;) {
		keep_pulse(&relay);
		short awaited = write_peer(&relay);
		awaited = (short)(awaited | read_peer(&relay));
		if (tunnel_now() > relay.heard_at + TUNNEL_PATIENCE_SECONDS)
			tunnel_end("silent", 0);
		struct pollfd watched[] = {
			{.fd = SSL_get_fd(tls), .events = awaited},
			{.fd = relay.outgoing.length ? -1 : PROTOCOL_CHANNEL_FD, .events = POLLIN},
		};
		poll(watched, COUNT_OF(watched), tunnel_milliseconds_until(relay.pulse_at));
		if (watched[1].revents)
			read_orchestrator(&relay);
	}
}
