/* The other machine of a pair, through a generator that does nothing else. docs/development.md lists the messages. */
#ifndef LOAD_PAIR_PEER_H
#define LOAD_PAIR_PEER_H

#include "load/generator.h"
#include "load/pair_invitation.h"

/* In bytes, of a message. */
enum {
	PAIR_LONGEST_PLAN = 128 << 20,
	PAIR_LONGEST_RESULT = 16 << 20
};

/* Start its tunnel first, and close it in any case. It must not move. */
struct pair_peer {
	struct generator tunnel;
	const struct pair_invitation *invitation;
	bool is_guest; /* it was invited by this machine */
	bool is_connected;
	bool shares_loopback; /* it is this very machine, and in the same network namespace */
	char *address; /* of a guest */
};

/* Listens at `host`, or everywhere if that is NULL, and sets the invitation's port. That must outlive the peer. */
bool pair_peer_listen(struct pair_peer *peer, struct pair_invitation *invitation, const char *host, double seconds,
	struct error *error);

/* Both end with an exchange of greetings. `on_wrong_token` is told the address of the first caller with one. */
bool pair_peer_admit(struct pair_peer *peer, void (*on_wrong_token)(const char *address), struct error *error);
bool pair_peer_join(struct pair_peer *peer, const struct pair_invitation *invitation, struct error *error);

/* Takes the members. */
void pair_peer_send(struct pair_peer *peer, const char *type, json_t *members);

/* The next message, for the caller to drop. NULL after an error, such as its farewell or that long a wait. */
json_t *pair_peer_receive(struct pair_peer *peer, double seconds, struct error *error);

/* Whether pair_peer_receive() would not have to wait. */
bool pair_peer_has_news(const struct pair_peer *peer);

/* For a message that is out of place or malformed. Always false. */
bool pair_peer_reject(const struct pair_peer *peer, const char *what, struct error *error);

/* Tells the peer of the error or the interrupt, if there is one, and gives it a moment to hang up. */
void pair_peer_close(struct pair_peer *peer, const struct error *error);

#endif
