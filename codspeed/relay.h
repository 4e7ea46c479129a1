/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs the cache model on a second core, once the orchestrator has said that one is spare. */
#ifndef ENGINE_RELAY_H
#define ENGINE_RELAY_H

#include "cache.h"

/* The cache is the relay's to change until relay_finish() has returned. */
void relay_simulate(struct cache *cache, const uint64_t *addresses, const uint8_t *shapes, size_t count);

/* Waits until all that was passed on has been simulated. */
void relay_finish(struct cache *cache);

void relay_init(void);

#endif
