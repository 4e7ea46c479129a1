/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes a profile's probes into copied code: see calls/calls.h. Each writes nothing if it is not needed. */
#ifndef ENGINE_AMD64_PROBES_H
#define ENGINE_AMD64_PROBES_H

#include "record.h"

/* These three may change SCRATCH. */
void probes_at_entry(struct recorder *recorder, uint64_t address);
void probes_after_store(struct recorder *recorder, const struct instruction *instruction);
void probes_before_transfer(struct recorder *recorder, const struct instruction *instruction);

/* A call has pushed its return address. An indirect transfer has its target in SCRATCH, and keeps it. */
void probes_after_transfer(struct recorder *recorder, const struct instruction *instruction);

/* What machine_probe() calls. */
void probes_hit(uint64_t scratch, int64_t cursor);

#endif
