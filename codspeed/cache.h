/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The simulated caches. Needs neither Valgrind nor libc, so the tests compile it as it is. */
#ifndef ENGINE_CACHE_H
#define ENGINE_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
	CACHE_LINE_BITS = 6,
	CACHE_LINE_SIZE = 1 << CACHE_LINE_BITS,
	CACHE_FIRST_SETS = 64, /* I1 and D1: 32768,8,64 */
	CACHE_FIRST_WAYS = 8,
	CACHE_LAST_SETS = 8192, /* LL: 8388608,16,64 */
	CACHE_LAST_WAYS = 16,
	CACHE_SLOTS = 1 << 16,
};

/*
 * An access is an address and a shape: its size less one, plus CACHE_SHAPE_WRITE for a write.
 * A fetch has the address that cache_fetch_address() gives.
 */
enum {
	CACHE_SHAPE_REACH = CACHE_LINE_SIZE - 1,
	CACHE_SHAPE_WRITE = CACHE_LINE_SIZE
};

enum cache_access {
	CACHE_FETCH,
	CACHE_READ,
	CACHE_WRITE,
	CACHE_ACCESS_KINDS
};

struct cache_misses {
	uint64_t first[CACHE_ACCESS_KINDS];
	uint64_t last[CACHE_ACCESS_KINDS];
};

/* A line that is in a first-level cache, and when it was last used. The line 0 means none. */
struct cache_slot {
	uint32_t line;
	uint32_t used;
};

/* The misses of one call of cache_simulate(), in order. */
struct cache_log {
	struct cache_logged_miss {
		uint16_t access;
		bool missed_last_level;
	} * misses; /* with room for one for each access */
	unsigned count;
};

/* All zero is a cache with nothing in it. */
struct cache {
	/*
	 * Slot 0 stands for an empty way. Then comes a table indexed by a line's low bits, and then a
	 * place for each way whose line lost its slot in the table to another line.
	 */
	struct cache_slot slots[1 + CACHE_SLOTS + 2 * CACHE_FIRST_SETS * CACHE_FIRST_WAYS];
	uint32_t ways[2 * CACHE_FIRST_SETS][CACHE_FIRST_WAYS]; /* indexes into slots: D1's sets, then I1's */
	uint8_t displaced[2 * CACHE_FIRST_SETS]; /* per set, a bit for each way outside the table */
	uint32_t last[CACHE_LAST_SETS][CACHE_LAST_WAYS]; /* lines, the most recently used first */
	uint32_t clock;
	struct cache_misses misses;
	bool may_use_avx2; /* the owner's to set; it changes no result */
	struct cache_log *log; /* likewise; with one, a call takes fewer than 2^16 accesses */
};

/* Code is mirrored into the negative addresses, which keeps I1's lines apart from D1's in one table. */
static inline uint64_t cache_fetch_address(uint64_t address, unsigned size)
{
	return ~(address + size - 1);
}

static inline unsigned cache_shape(unsigned size, bool writes)
{
	/* As in Callgrind, the few accesses longer than a line, such as xsave's, are cut to one line's length. */
	return (size < CACHE_LINE_SIZE ? size : CACHE_LINE_SIZE) - 1 + (writes ? CACHE_SHAPE_WRITE : 0);
}

struct cache_fetch {
	uint64_t address;
	unsigned size; /* 0 if there is nothing to simulate */
};

/* Fetching the line that was fetched last is a hit that changes nothing. This gives the rest of an instruction. */
static inline struct cache_fetch cache_next_fetch(uint64_t *fetched_line, uint64_t address, unsigned size)
{
	uint64_t first_line = address / CACHE_LINE_SIZE;
	uint64_t last_line = (address + size - 1) / CACHE_LINE_SIZE;
	uint64_t before = *fetched_line;
	*fetched_line = last_line;
	if (first_line != before)
		return (struct cache_fetch){cache_fetch_address(address, size), size};
	return (struct cache_fetch){cache_fetch_address(last_line * CACHE_LINE_SIZE, 1), last_line != first_line};
}

/* Runs fewer than 2^24 accesses through the caches, in order, and adds to cache->misses. */
void cache_simulate(struct cache *cache, const uint64_t *addresses, const uint8_t *shapes, size_t count);

#endif
