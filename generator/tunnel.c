#include "tunnel.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <poll.h>
#include <unistd.h>

#include "channel.h"
#include "process/message.h"
#include "tunnel_relay.h"

#define IDENTITY "tally"

enum {
	MOST_CALLERS = 128
};

/* One that has connected, and has yet to show that it has the token. */
struct caller {
	SSL *tls;
	short awaited;
	char address[NI_MAXHOST];
};

struct door {
	int listener;
	SSL_CTX *context;
	struct caller callers[MOST_CALLERS]; /* the oldest first */
	size_t count;
	bool has_told_of_wrong_token;
};

static struct buffer key;

static unsigned copy_key(unsigned char *out, unsigned room)
{
	if (key.length > room)
		return 0;
	memcpy(out, buffer_text(&key), key.length);
	return (unsigned)key.length;
}

static unsigned find_key(SSL *tls, const char *identity, unsigned char *out, unsigned room)
{
	return identity && strcmp(identity, IDENTITY) == 0 ? copy_key(out, room) : 0;
}

static unsigned offer_key(
	SSL *tls, const char *hint, char *identity, unsigned identity_room, unsigned char *out, unsigned room)
{
	snprintf(identity, identity_room, IDENTITY);
	return copy_key(out, room);
}

/* Neither side has a certificate or trusts one, so no handshake can succeed without the key. */
static SSL_CTX *new_context(const json_t *order)
{
	message_decode(&key, json_object_get(order, "key"));
	SSL_CTX *context = SSL_CTX_new(TLS_method());
	/* OpenSSL ties a key from these callbacks to SHA-256. */
	if (!context || !SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) ||
		!SSL_CTX_set_ciphersuites(context, "TLS_AES_128_GCM_SHA256") || !SSL_CTX_set_num_tickets(context, 0))
		channel_give_up("OpenSSL does not offer TLS 1.3.");
	SSL_CTX_set_psk_server_callback(context, find_key);
	SSL_CTX_set_psk_client_callback(context, offer_key);
	return context;
}

static SSL *new_connection(SSL_CTX *context, int fd)
{
	SSL *tls = SSL_new(context);
	if (!tls || !SSL_set_fd(tls, fd))
		channel_give_up("OpenSSL has no memory left.");
	setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
	return tls;
}

static _Noreturn void start_relay(SSL *tls, const char *address, const json_t *order)
{
	channel_send("joined", json_pack("{so}", "address", message_encode(address)));
	tunnel_relay(tls, (size_t)message_integer(order, "longest"));
}

/* Without a host, these are the wildcards. */
static struct addrinfo *resolve(const json_t *order)
{
	struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_PASSIVE | AI_NUMERICSERV};
	struct addrinfo *found = NULL;
	char *host = message_string(order, "host");
	char *port = xformat("%d", (int)message_integer(order, "port"));
	int status = getaddrinfo(host, port, &hints, &found);
	free(host);
	free(port);
	if (status)
		tunnel_end("unresolved", 0);
	return found;
}

static int new_socket(const struct addrinfo *address)
{
	return socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

/* Of the wildcards, that of IPv6 takes both families. */
static int open_listener(const json_t *order)
{
	struct addrinfo *found = resolve(order);
	const struct addrinfo *chosen = NULL;
	int listener = -1;
	for (const struct addrinfo *it = found; it && (!chosen || chosen->ai_family != AF_INET6); it = it->ai_next) {
		int fd = new_socket(it);
		if (fd < 0)
			continue;
		if (chosen)
			close(listener);
		chosen = it;
		listener = fd;
	}
	if (!chosen)
		tunnel_end("unbound", errno);
	setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
	if (chosen->ai_family == AF_INET6)
		setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
	if (bind(listener, chosen->ai_addr, chosen->ai_addrlen) || listen(listener, SOMAXCONN))
		tunnel_end("unbound", errno);
	freeaddrinfo(found);
	return listener;
}

static int port_of(int listener)
{
	union {
		struct sockaddr any;
		struct sockaddr_in four;
		struct sockaddr_in6 six;
	} address = {.six = {0}};
	getsockname(listener, &address.any, &(socklen_t){sizeof address});
	return ntohs(address.any.sa_family == AF_INET6 ? address.six.sin6_port : address.four.sin_port);
}

static void dismiss(struct door *door, size_t index)
{
	struct caller *caller = &door->callers[index];
	close(SSL_get_fd(caller->tls));
	SSL_free(caller->tls);
	memmove(caller, caller + 1, (--door->count - index) * sizeof *caller);
}

/* One whose first message fitted the key is spared, so that a crowd cannot push it out while its last is under way. */
static void make_room(struct door *door)
{
	size_t index = 0;
	while (index + 1 < door->count && SSL_session_reused(door->callers[index].tls))
		index++;
	dismiss(door, index);
}

static void admit(struct door *door)
{
	struct sockaddr_storage address;
	socklen_t length = sizeof address;
	int fd = accept4(door->listener, (struct sockaddr *)&address, &length, SOCK_NONBLOCK | SOCK_CLOEXEC);
	bool lacks_descriptors = fd < 0 && (errno == EMFILE || errno == ENFILE);
	if (lacks_descriptors && !door->count)
		tunnel_end("unbound", errno);
	if (lacks_descriptors || (fd >= 0 && door->count == MOST_CALLERS))
		make_room(door);
	if (fd < 0)
		return;
	struct caller *caller = &door->callers[door->count++];
	*caller = (struct caller){.tls = new_connection(door->context, fd), .awaited = POLLIN};
	getnameinfo(
		(struct sockaddr *)&address, length, caller->address, sizeof caller->address, NULL, 0, NI_NUMERICHOST);
}

/* Whether its handshake is complete. */
static bool hear(struct door *door, size_t index)
{
	struct caller *caller = &door->callers[index];
	ERR_clear_error();
	int returned = SSL_accept(caller->tls);
	if (returned == 1)
		return true;
	caller->awaited = tunnel_awaited(caller->tls, returned);
	if (caller->awaited)
		return false;
	if (ERR_GET_REASON(ERR_peek_error()) == SSL_R_BINDER_DOES_NOT_VERIFY && !door->has_told_of_wrong_token) {
		door->has_told_of_wrong_token = true;
		channel_send("refused", json_pack("{so}", "address", message_encode(caller->address)));
	}
	dismiss(door, index);
	return false;
}

/* Takes the first caller with the token out of the door's list. */
static struct caller await_caller(struct door *door, double deadline)
{
	for (;;) {
		struct pollfd watched[1 + MOST_CALLERS] = {{.fd = door->listener, .events = POLLIN}};
		for (size_t i = 0; i < door->count; i++)
			watched[1 + i] = (struct pollfd){SSL_get_fd(door->callers[i].tls), door->callers[i].awaited, 0};
		poll(watched, 1 + door->count, tunnel_milliseconds_until(deadline));
		if (tunnel_now() >= deadline)
			tunnel_end("expired", 0);
		for (size_t i = door->count; i--;) {
			if (!watched[1 + i].revents || !hear(door, i))
				continue;
			struct caller caller = door->callers[i];
			door->callers[i] = door->callers[--door->count];
			return caller;
		}
		if (watched[0].revents)
			admit(door);
	}
}

void tunnel_listen(const json_t *order)
{
	struct door door = {.listener = open_listener(order), .context = new_context(order)};
	channel_send("listening", json_pack("{si}", "port", port_of(door.listener)));
	struct caller caller = await_caller(&door, tunnel_now() + json_number_value(json_object_get(order, "seconds")));
	close(door.listener);
	while (door.count)
		dismiss(&door, 0);
	start_relay(caller.tls, caller.address, order);
}

static bool is_ready_in_time(int fd, short events, double deadline)
{
	return TEMP_FAILURE_RETRY(poll(&(struct pollfd){fd, events, 0}, 1, tunnel_milliseconds_until(deadline))) > 0;
}

/* Returns 0 or an errno. */
static int connect_in_time(int fd, const struct addrinfo *address)
{
	if (connect(fd, address->ai_addr, address->ai_addrlen) && errno != EINPROGRESS)
		return errno;
	int number = ETIMEDOUT;
	if (is_ready_in_time(fd, POLLOUT, tunnel_now() + TUNNEL_PATIENCE_SECONDS))
		getsockopt(fd, SOL_SOCKET, SO_ERROR, &number, &(socklen_t){sizeof number});
	return number;
}

static int connect_to_any(const json_t *order)
{
	struct addrinfo *found = resolve(order);
	int number = 0;
	for (const struct addrinfo *it = found; it; it = it->ai_next) {
		int fd = new_socket(it);
		number = fd < 0 ? errno : connect_in_time(fd, it);
		if (!number) {
			freeaddrinfo(found);
			return fd;
		}
		if (fd >= 0)
			close(fd);
	}
	tunnel_end("unreached", number);
}

/* OpenSSL answers a wrong key with one of these alerts, depending on its version. */
static bool is_key_refused(void)
{
	int alert = ERR_GET_REASON(ERR_peek_error()) - SSL_AD_REASON_OFFSET;
	return alert == SSL_AD_ILLEGAL_PARAMETER || alert == SSL_AD_DECRYPT_ERROR;
}

void tunnel_join(const json_t *order)
{
	SSL *tls = new_connection(new_context(order), connect_to_any(order));
	double deadline = tunnel_now() + TUNNEL_PATIENCE_SECONDS;
	SSL_set_verify(tls, SSL_VERIFY_PEER, NULL);
	ERR_clear_error();
	for (int returned; (returned = SSL_connect(tls)) != 1;) {
		short awaited = tunnel_awaited(tls, returned);
		if (!awaited)
			tunnel_end(is_key_refused() ? "wrong" : "stranger", 0);
		if (!is_ready_in_time(SSL_get_fd(tls), awaited, deadline) || tunnel_now() >= deadline)
			tunnel_end("stranger", 0);
	}
	start_relay(tls, NULL, order);
}
