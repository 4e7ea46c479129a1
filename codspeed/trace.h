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
	/* A block drains the buffer on entry once it holds this many records. */
	TRACE_DRAIN_AT = 1024,
	/* Copied code may run through a page and a block before it looks, at three records a byte. */
	TRACE_CAPACITY = TRACE_DRAIN_AT + 16384,
};

extern uint64_t trace_addresses[TRACE_CAPACITY];
extern uint8_t trace_shapes[TRACE_CAPACITY + sizeof(uint64_t)];

/* Copied code counts instructions here, at each block's first record: adding to a counter in memory is far slower. */
extern uint8_t trace_instructions[TRACE_CAPACITY];

struct trace_totals {
	uint64_t instructions;
	struct cache_misses misses;
};

void trace_init(void);

/* Called from translated code with the address of its counter. */
void trace_drain(ULong *counter);

/* The same for a number of records that the counter does not hold. */
void trace_drain_records(ULong *counter, size_t records);

Bool trace_is_simulating(void);

/* Starting empties the caches. While they are stopped, accesses are thrown away. */
void trace_start_caches(void);
void trace_stop_caches(void);

/* Everything up to now. Only differences between two readings mean anything. */
struct trace_totals trace_read(void);

#endif
