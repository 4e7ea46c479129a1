/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What translated code leaves behind: a buffer of accesses, and one counter in the thread's shadow
 * state. The counter's low 16 bits are the bytes used in the buffer and the rest counts instructions,
 * so one add at a block's exit advances both.
 */
#ifndef ENGINE_TRACE_H
#define ENGINE_TRACE_H

#include "cache.h"
#include "pub_tool_basics.h"

enum {
	TRACE_INSTRUCTION_SHIFT = 16,
	TRACE_RECORD_SIZE = sizeof(uint64_t),
	TRACE_CAPACITY = (1 << TRACE_INSTRUCTION_SHIFT) / TRACE_RECORD_SIZE,
	/* A block drains the buffer on entry once it holds this many records. The rest is room for that block. */
	TRACE_DRAIN_AT = 1024,
};

extern uint64_t trace_addresses[TRACE_CAPACITY];
extern uint8_t trace_shapes[TRACE_CAPACITY + sizeof(uint64_t)];

struct trace_totals {
	uint64_t instructions;
	struct cache_misses misses;
};

void trace_init(void);

/* Called from translated code with the address of its counter. */
void trace_drain(ULong *counter);

/* Starting empties the caches. While they are stopped, accesses are thrown away. */
void trace_start_caches(void);
void trace_stop_caches(void);

/* Everything up to now. Only differences between two readings mean anything. */
struct trace_totals trace_read(void);

#endif
