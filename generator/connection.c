#include "connection.h"

#include <errno.h>
#include <poll.h>

/* A shorter wait does not pay for a system call: a close would as likely cross the request. */
#define IDLE_ENOUGH_TO_LOOK 200000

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
	curl_easy_getinfo(connection->transfer, CURLINFO_NUM_CONNECTS, &number);
	connection->connecting = number ? uv_hrtime() - connection->started_at : 0;
	connection->starts_over = connection->needs_old_socket && number;
	return connection->starts_over ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
}

/* libcurl takes an answer for whole if the connection ends among its headers. */
static size_t follow_head(char *line, size_t size, size_t length, void *context)
{
	struct connection *connection = context;
	if (*line == '\r' || *line == '\n')
		connection->is_in_head = false;
	else if (length > strlen("HTTP/") && memcmp(line, "HTTP/", strlen("HTTP/")) == 0)
		connection->is_in_head = true;
	return length;
}

static void renew_transfer(struct connection *connection)
{
	curl_easy_cleanup(connection->transfer);
	connection->transfer = transfer_new(connection->target);
	curl_easy_setopt(connection->transfer, CURLOPT_SHARE, connection->pool);
	curl_easy_setopt(connection->transfer, CURLOPT_PREREQFUNCTION, check_attempt);
	curl_easy_setopt(connection->transfer, CURLOPT_PREREQDATA, connection);
	curl_easy_setopt(connection->transfer, CURLOPT_HEADERFUNCTION, follow_head);
	curl_easy_setopt(connection->transfer, CURLOPT_HEADERDATA, connection);
	reactor_adopt(&connection->client, connection->transfer);
	connection->is_spent = false;
}

void connection_open(struct connection *connection, struct reactor *reactor, const struct target *target, void *owner)
{
	*connection = (struct connection){.client = {reactor, owner, -1}, .target = target, .pool = curl_share_init()};
	curl_share_setopt(connection->pool, CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT);
	renew_transfer(connection);
}

void connection_close(struct connection *connection)
{
	curl_easy_cleanup(connection->transfer);
	curl_share_cleanup(connection->pool);
}

/* A server may close a connection that is idle. With TLS's last words still unread, libcurl would take it for alive. */
static bool has_hung_up(const struct connection *connection)
{
	struct pollfd socket = {connection->client.socket, POLLRDHUP, 0};
	return socket.fd >= 0 && poll(&socket, 1, 0) > 0;
}

void connection_start(struct connection *connection, uint64_t now, uint64_t idle)
{
	if (connection->is_spent)
		renew_transfer(connection);
	if (idle > IDLE_ENOUGH_TO_LOOK && has_hung_up(connection))
		connection->http_version = 0;
	connection->needs_old_socket =
		transfer_prepare_for_reuse(connection->transfer, connection->target, connection->http_version);
	/* libcurl keeps some connections of HTTP/2 after an error, though nothing more succeeds on them. */
	curl_easy_setopt(connection->transfer, CURLOPT_FRESH_CONNECT, (long)!connection->http_version);
	connection->starts_over = connection->is_in_head = false;
	connection->attempts = 0;
	connection->started_at = now;
	reactor_start(connection->client.reactor, connection->transfer);
}

static void fail(struct outcome *outcome, enum fate fate, const char *cause)
{
	outcome->fate = fate;
	snprintf(outcome->cause, sizeof outcome->cause, "%s", cause);
}

static void judge_answer(struct connection *connection, struct outcome *outcome)
{
	long status = 0;
	curl_off_t bytes = 0;
	curl_easy_getinfo(connection->transfer, CURLINFO_RESPONSE_CODE, &status);
	curl_easy_getinfo(connection->transfer, CURLINFO_SIZE_DOWNLOAD_T, &bytes);
	connection->http_version = transfer_http_version(connection->transfer);
	outcome->bytes = (uint64_t)bytes;
	outcome->connecting = connection->connecting;
	outcome->fate = request_expects(&connection->target->request, status) ? FATE_SUCCESS : FATE_STATUS;
	if (connection->target->transport.version == HTTP_2 && connection->http_version != 20)
		fail(outcome, FATE_ERROR, "HTTP/2 not offered");
	else if (outcome->fate == FATE_STATUS)
		snprintf(outcome->cause, sizeof outcome->cause, "HTTP %ld", status);
}

bool connection_finish(struct connection *connection, CURLcode code, struct outcome *outcome)
{
	if (code == CURLE_OK && connection->is_in_head)
		code = CURLE_PARTIAL_FILE;
	/* A handle keeps its last errno. It also adds up its second attempts, and fails the request with the sixth. */
	connection->is_spent = code != CURLE_OK || connection->attempts > 1;
	connection->http_version = 0;
	if (connection->starts_over) {
		connection_start(connection, connection->started_at, 0);
		return false;
	}
	if (code == CURLE_OK)
		judge_answer(connection, outcome);
	else
		fail(outcome, code == CURLE_OPERATION_TIMEDOUT ? FATE_TIMEOUT : FATE_ERROR,
			transfer_cause(connection->transfer, code));
	return true;
}
