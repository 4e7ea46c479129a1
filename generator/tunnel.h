/*
 * The connection between two paired machines: TLS 1.3, with the invitation's token as a pre-shared key. Each of these
 * answers one order of the orchestrator, and then relays until the connection ends. That ends the program.
 */
#ifndef GENERATOR_TUNNEL_H
#define GENERATOR_TUNNEL_H

#include <jansson.h>

void tunnel_listen(const json_t *order);
void tunnel_join(const json_t *order);

#endif
