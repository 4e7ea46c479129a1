/* PHP's built-in server with the standard routes, for a load test that is given no URL. */
#ifndef LOAD_OWN_SERVER_H
#define LOAD_OWN_SERVER_H

#include "process/child.h"
#include "process/installation.h"
#include "process/workspace.h"

/* All zero is one that was never started. A started one must not move. */
struct own_server {
	struct child child;
	char *url; /* like "http://127.0.0.1:40123", with no slash at the end */
	char *token;
};

/*
 * Returns once it listens. `address` is an IP address without brackets, or NULL for loopback. Its files are in the
 * workspace, which must outlast it. Stop the server whether or not this fails.
 */
bool own_server_start(struct own_server *server, const struct installation *installation,
	const struct workspace *workspace, const char *address, struct error *error);

void own_server_stop(struct own_server *server);

#endif
