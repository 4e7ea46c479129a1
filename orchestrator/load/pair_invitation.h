/* The value of --join, like 192.0.2.7:40123/<token>. The token is the key and the time of expiry, in hexadecimal. */
#ifndef LOAD_PAIR_INVITATION_H
#define LOAD_PAIR_INVITATION_H

#include <stdint.h>

#include "load/pair_address.h"

enum {
	PAIR_KEY_BYTES = 16
};

/* Free the address's host. */
struct pair_invitation {
	struct pair_address address;
	unsigned char key[PAIR_KEY_BYTES];
	uint32_t expires_at; /* seconds since 1970; it only explains a failure, as the inviting side keeps the time */
};

/* Sets the key and the time. */
bool pair_invitation_issue(struct pair_invitation *invitation, double seconds, struct error *error);

/* The caller frees the result. */
char *pair_invitation_text(const struct pair_invitation *invitation);

/* The error repeats no part of the text. */
bool pair_invitation_parse(struct pair_invitation *invitation, const char *text, struct error *error);

#endif
