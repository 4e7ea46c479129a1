/* Carries lines between the orchestrator and a paired machine. */
#ifndef GENERATOR_TUNNEL_RELAY_H
#define GENERATOR_TUNNEL_RELAY_H

#include <openssl/ssl.h>

enum {
	TUNNEL_PATIENCE_SECONDS = 10 /* for a connection, a handshake, and a sign of life */
};

/* Seconds on a clock that only runs forward. */
double tunnel_now(void);

/* The timeout for poll(). */
int tunnel_milliseconds_until(double deadline);

/* What poll() must wait for before a call that returned this can go on. 0 if it has failed. */
short tunnel_awaited(const SSL *tls, int returned);

/* Tells the orchestrator why, and ends the program. `number` is an errno, or 0. */
_Noreturn void tunnel_end(const char *cause, int number);

/* The handshake is done, and the socket does not block. `longest` bounds the bytes of a line from the peer. */
_Noreturn void tunnel_relay(SSL *tls, size_t longest);

#endif
