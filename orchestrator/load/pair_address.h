/* Where a machine that waits for a pair can be found. */
#ifndef LOAD_PAIR_ADDRESS_H
#define LOAD_PAIR_ADDRESS_H

#include "base/error.h"

/* All zero is an empty one. */
struct pair_address {
	char *host; /* a name or an IP address, without brackets; owned */
	unsigned port; /* 0 if there is none */
};

/* Reads "host", "host:port", "[IPv6]:port" or ":port". Free the host in any case. */
bool pair_address_parse(struct pair_address *address, const char *text);

/* The caller frees the result. */
char *pair_address_text(const struct pair_address *address);

/* None of these sends a packet. The first says whether the host means, on every machine, that machine itself. */
bool pair_host_is_loopback(const char *host);
bool pair_host_is_wildcard(const char *host);
bool pair_host_is_own(const char *host);

/* The address that others most likely reach this machine by, for the caller to free. NULL if it has only loopback. */
char *pair_host_default(void);

#endif
