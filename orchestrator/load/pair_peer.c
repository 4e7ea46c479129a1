#include "load/pair_peer.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <time.h>

#include "base/files.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/help.h"
#include "process/loop.h"
#include "process/message.h"

#define GREETING_SECONDS 30
#define PARTING_SECONDS 2
/* The tunnel keeps its own time limits. This is for one that hangs, as in looking up a name. */
#define GRACE_SECONDS 120

enum {
	PAIRING_VERSION = 1,
	LONGEST_REMARK = 1000
};

static const struct {
	const char *cause;
	const char *words;
} losses[] = {
	{"gone", "closed the connection: Tally was ended there, or the network failed"},
	{"silent", "has vanished: nothing has come from it for 10 s"},
	{"oversized", "sent a message that is larger than the limit"},
	{"garbled", "sent something that is no message"},
};

static const char *name_of(const struct pair_peer *peer)
{
	return peer->is_guest ? "The paired machine" : "The inviting machine";
}

static void note_unreached(const struct pair_peer *peer, const char *address, int number, struct error *error)
{
	if (time(NULL) >= peer->invitation->expires_at)
		error_note(error, "The invitation has expired. Run \"tally load --pair\" again for a new one.");
	else if (number == ECONNREFUSED)
		error_note(error,
			"Nothing listens at %s. The invitation was used already, its command has ended, or a firewall "
			"rejects that port.",
			address);
	else
		error_note(error,
			"Cannot reach %s: %s. Behind a firewall or NAT, open or forward a port there, and name it with "
			"--listen=<address>:<port>.",
			address, strerror(number));
}

static void note_closing(const struct pair_peer *peer, const char *cause, int number, struct error *error)
{
	const struct pair_address *place = &peer->invitation->address;
	char *address = place->port ? pair_address_text(place) : xstrdup(place->host);
	for (size_t i = 0; i < COUNT_OF(losses); i++)
		if (strcmp(cause, losses[i].cause) == 0)
			error_note(error, "%s %s.", name_of(peer), losses[i].words);
	if (strcmp(cause, "expired") == 0)
		error_note(error, "The invitation has expired, and no machine has joined. --expire gives it longer.");
	else if (strcmp(cause, "unbound") == 0)
		error_note(error, "Cannot listen at %s: %s.", address, strerror(number));
	else if (strcmp(cause, "unresolved") == 0)
		error_note(error, "Cannot find the address of %s.", place->host);
	else if (strcmp(cause, "unreached") == 0)
		note_unreached(peer, address, number, error);
	else if (strcmp(cause, "wrong") == 0)
		error_note(error, "%s refused the token. It is mistyped, or from an earlier invitation.", address);
	else
		error_note(error, "What answers at %s does not know the token. It is not the Tally that invited.",
			address);
	free(address);
}

/* The tunnel's next message, unless that is its last. */
static json_t *hear_tunnel(struct pair_peer *peer, uint64_t deadline, struct error *error)
{
	json_t *message = generator_receive(&peer->tunnel, deadline, error);
	if (!message_is(message, "closed"))
		return message;
	peer->is_connected = false;
	note_closing(peer, json_text_at(message, "cause"), (int)message_integer(message, "errno"), error);
	json_decref(message);
	return NULL;
}

static void order_tunnel(struct pair_peer *peer, const char *type, const char *host, double seconds)
{
	const struct pair_invitation *invitation = peer->invitation;
	json_t *members =
		json_pack("{so si so sf si}", "host", message_encode(host), "port", (int)invitation->address.port,
			"key", message_encode_bytes((const char *)invitation->key, sizeof invitation->key), "seconds",
			seconds, "longest", peer->is_guest ? PAIR_LONGEST_RESULT : PAIR_LONGEST_PLAN);
	link_send(&peer->tunnel.child.link, message_new(type, members));
}

/* Text of the peer's as one short line, for the caller to free. */
static char *remark_of(const json_t *message, const char *key)
{
	struct buffer bytes = {0};
	struct buffer line = {0};
	message_decode(&bytes, json_object_get(message, key));
	text_escape(&line, buffer_text(&bytes), bytes.length, TEXT_LINE);
	text_shorten(&line, LONGEST_REMARK);
	buffer_release(&bytes);
	return buffer_detach(&line);
}

/* Two processes have the same loopback if they have the same kernel and network namespace. */
static json_t *loopback_identity(void)
{
	struct buffer boot = {0};
	struct error ignored = {0};
	struct stat network;
	json_t *identity = json_null();
	if (file_read("/proc/sys/kernel/random/boot_id", PATH_MAX, &boot, &ignored) &&
		!stat("/proc/self/ns/net", &network))
		identity = json_sprintf("%016" PRIx64,
			hash_bytes(hash_text(HASH_START, buffer_text(&boot)), &network.st_ino, sizeof network.st_ino));
	error_release(&ignored);
	buffer_release(&boot);
	return identity;
}

static bool is_same_tally(const struct pair_peer *peer, const json_t *hello, struct error *error)
{
	char *version = remark_of(hello, "tally");
	bool is_same = strcmp(version, TALLY_VERSION) == 0 && message_integer(hello, "pairing") == PAIRING_VERSION;
	if (!is_same)
		error_note(error, "%s has another version of Tally: %s there, and %s here. Both need the same.",
			name_of(peer), version, TALLY_VERSION);
	free(version);
	return is_same;
}

static bool greet(struct pair_peer *peer, struct error *error)
{
	json_t *identity = loopback_identity();
	peer->is_connected = true;
	pair_peer_send(peer, "hello",
		json_pack("{ss si sO}", "tally", TALLY_VERSION, "pairing", PAIRING_VERSION, "loopback", identity));
	json_t *hello = pair_peer_receive(peer, GREETING_SECONDS, error);
	bool is_greeted = hello && (message_is(hello, "hello") || pair_peer_reject(peer, "a greeting", error)) &&
		is_same_tally(peer, hello, error);
	peer->shares_loopback = json_is_string(identity) && json_equal(identity, json_object_get(hello, "loopback"));
	json_decref(hello);
	json_decref(identity);
	return is_greeted;
}

bool pair_peer_listen(struct pair_peer *peer, struct pair_invitation *invitation, const char *host, double seconds,
	struct error *error)
{
	peer->invitation = invitation;
	peer->is_guest = true;
	order_tunnel(peer, "listen", host, seconds);
	json_t *listening = hear_tunnel(peer, loop_deadline_in(GRACE_SECONDS), error);
	invitation->address.port = (unsigned)message_integer(listening, "port");
	json_decref(listening);
	return listening;
}

bool pair_peer_admit(struct pair_peer *peer, void (*on_wrong_token)(const char *address), struct error *error)
{
	for (bool has_joined = false; !has_joined;) {
		json_t *message = hear_tunnel(peer, LOOP_FOREVER, error);
		if (!message)
			return false;
		free(peer->address);
		peer->address = message_string(message, "address");
		has_joined = message_is(message, "joined");
		json_decref(message);
		if (!has_joined)
			on_wrong_token(peer->address);
	}
	return greet(peer, error);
}

bool pair_peer_join(struct pair_peer *peer, const struct pair_invitation *invitation, struct error *error)
{
	peer->invitation = invitation;
	order_tunnel(peer, "join", invitation->address.host, 0);
	json_t *joined = hear_tunnel(peer, loop_deadline_in(GRACE_SECONDS), error);
	json_decref(joined);
	return joined && greet(peer, error);
}

void pair_peer_send(struct pair_peer *peer, const char *type, json_t *members)
{
	json_object_set_new(members, "type", json_string(type));
	link_send(&peer->tunnel.child.link, members);
}

bool pair_peer_has_news(const struct pair_peer *peer)
{
	const struct child *child = &peer->tunnel.child;
	return child->ending.happened || child->link.received.length > child->link.taken;
}

static void note_farewell(struct pair_peer *peer, const json_t *farewell, struct error *error)
{
	char *cause = remark_of(farewell, "cause");
	peer->is_connected = false;
	if (json_is_true(json_object_get(farewell, "interrupted")))
		error_note(error, "%s was interrupted.", name_of(peer));
	else
		error_note(error, "%s gave up: %s", name_of(peer), cause);
	free(cause);
}

json_t *pair_peer_receive(struct pair_peer *peer, double seconds, struct error *error)
{
	uint64_t deadline = loop_deadline_in(seconds);
	while (!pair_peer_has_news(peer)) {
		if (uv_hrtime() >= deadline)
			error_note(error, "%s has said nothing for %.0f s.", name_of(peer), seconds);
		else if (loop_wait(deadline, error))
			continue;
		return NULL;
	}
	json_t *envelope = hear_tunnel(peer, loop_deadline_in(GRACE_SECONDS), error);
	json_t *message = json_incref(json_object_get(envelope, "message"));
	json_decref(envelope);
	if (!message_is(message, "farewell"))
		return message;
	note_farewell(peer, message, error);
	json_decref(message);
	return NULL;
}

bool pair_peer_reject(const struct pair_peer *peer, const char *what, struct error *error)
{
	return error_set(error, "%s sent something else where %s was due.", name_of(peer), what);
}

/* To hang up first could reset the connection, and lose the last message. */
void pair_peer_close(struct pair_peer *peer, const struct error *error)
{
	struct error ignored = {0};
	if (peer->is_connected && (error->message || loop_is_interrupted()))
		pair_peer_send(peer, "farewell",
			json_pack("{sb so}", "interrupted", loop_is_interrupted(), "cause",
				message_encode(error->message)));
	uint64_t deadline = loop_deadline_in(PARTING_SECONDS);
	while (peer->is_connected && !peer->tunnel.child.ending.happened && uv_hrtime() < deadline)
		loop_wait(deadline, &ignored);
	error_release(&ignored);
	generator_stop(&peer->tunnel);
	free(peer->address);
	*peer = (struct pair_peer){0};
}
