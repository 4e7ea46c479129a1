/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Least-recently-used caches with Callgrind's rules: an access across two lines is one miss if
 * either line misses, and then both are looked up in the last level.
 *
 * The first level keeps a time of use per line instead of an order per set. Every hit is then one
 * compare and one store, whichever way it is in, and only a miss looks at the set.
 *
 * Lines are kept in 32 bits, which is exact for the 128 GiB that Valgrind gives a program.
 */
#include "cache.h"

enum {
	WAY_BITS = 3,
	TABLE = 1,
	SIDE_SLOTS = TABLE + CACHE_SLOTS,
	/* Leaves room for a way's number beside a time, and for one more batch. */
	CLOCK_LIMIT = 1 << 28,
};

static inline uint32_t line_of(uint64_t address)
{
	return (uint32_t)(address >> CACHE_LINE_BITS);
}

static inline bool is_code(uint32_t line)
{
	return line >> 31;
}

static inline unsigned first_set_of(uint32_t line)
{
	return is_code(line) * CACHE_FIRST_SETS + line % CACHE_FIRST_SETS;
}

static inline uint32_t table_slot_of(uint32_t line)
{
	return TABLE + line % CACHE_SLOTS;
}

static inline unsigned oldest_way(const struct cache *cache, unsigned set)
{
	uint32_t oldest = UINT32_MAX;
#pragma GCC unroll 8
	for (unsigned way = 0; way < CACHE_FIRST_WAYS; way++) {
		uint32_t age = cache->slots[cache->ways[set][way]].used << WAY_BITS | way;
		oldest = age < oldest ? age : oldest;
	}
	return oldest % CACHE_FIRST_WAYS;
}

/* Moves a line out of the table. It stays in its set. */
static void displace(struct cache *cache, uint32_t slot)
{
	unsigned set = first_set_of(cache->slots[slot].line);
	unsigned way = 0;
	while (cache->ways[set][way] != slot)
		way++;
	uint32_t side = SIDE_SLOTS + set * CACHE_FIRST_WAYS + way;
	cache->slots[side] = cache->slots[slot];
	cache->ways[set][way] = side;
	cache->displaced[set] |= 1U << way;
}

static inline int displaced_way(const struct cache *cache, unsigned set, uint32_t line)
{
	for (unsigned ways = cache->displaced[set]; ways; ways &= ways - 1) {
		int way = __builtin_ctz(ways);
		if (cache->slots[cache->ways[set][way]].line == line)
			return way;
	}
	return -1;
}

static inline __attribute__((always_inline)) bool first_level_misses(struct cache *cache, uint32_t line, uint32_t now)
{
	uint32_t slot = table_slot_of(line);
	if (cache->slots[slot].line == line) {
		cache->slots[slot].used = now;
		return false;
	}
	unsigned set = first_set_of(line);
	int found = displaced_way(cache, set, line);
	unsigned way = found < 0 ? oldest_way(cache, set) : (unsigned)found;
	cache->slots[cache->ways[set][way]].line = 0;
	cache->ways[set][way] = 0;
	cache->displaced[set] &= ~(1U << way);
	if (cache->slots[slot].line)
		displace(cache, slot);
	cache->ways[set][way] = slot;
	cache->slots[slot] = (struct cache_slot){line, now};
	return found < 0;
}

static inline bool last_level_misses(struct cache *cache, uint32_t first_level_line)
{
	uint32_t line = is_code(first_level_line) ? ~first_level_line : first_level_line;
	uint32_t *set = cache->last[line % CACHE_LAST_SETS];
	uint32_t moving = line;
	for (unsigned way = 0; way < CACHE_LAST_WAYS; way++) {
		uint32_t held = set[way];
		set[way] = moving;
		if (held == line)
			return false;
		if (!held)
			break;
		moving = held;
	}
	return true;
}

static inline enum cache_access kind_of(uint32_t line, unsigned shape)
{
	return (enum cache_access)(!is_code(line) + shape / CACHE_SHAPE_WRITE);
}

static __attribute__((noinline)) void access_two_lines(struct cache *cache, uint32_t low, unsigned shape, uint32_t now)
{
	/* Neighbouring lines are in different sets, so their order within the access does not matter. */
	bool missed = first_level_misses(cache, low, now);
	missed |= first_level_misses(cache, low + 1, now);
	if (!missed)
		return;
	missed = last_level_misses(cache, low);
	missed |= last_level_misses(cache, low + 1);
	cache->misses.first[kind_of(low, shape)]++;
	cache->misses.last[kind_of(low, shape)] += missed;
}

static __attribute__((noinline)) void access_slowly(struct cache *cache, uint64_t address, unsigned shape, uint32_t now)
{
	uint32_t line = line_of(address);
	if (line != line_of(address + (shape & CACHE_SHAPE_REACH))) {
		access_two_lines(cache, line, shape, now);
	} else if (first_level_misses(cache, line, now)) {
		cache->misses.first[kind_of(line, shape)]++;
		cache->misses.last[kind_of(line, shape)] += last_level_misses(cache, line);
	}
}

/* Replaces the times of use by their ranks in each set, so that the clock can start again. */
static void rewind_clock(struct cache *cache)
{
	for (unsigned set = 0; set < 2 * CACHE_FIRST_SETS; set++) {
		const uint32_t *ways = cache->ways[set];
		uint32_t ranks[CACHE_FIRST_WAYS] = {0};
		for (unsigned way = 0; way < CACHE_FIRST_WAYS; way++)
			for (unsigned other = 0; other < CACHE_FIRST_WAYS; other++)
				ranks[way] += cache->slots[ways[other]].used <= cache->slots[ways[way]].used;
		for (unsigned way = 0; way < CACHE_FIRST_WAYS; way++)
			if (ways[way])
				cache->slots[ways[way]].used = ranks[way];
	}
	cache->clock = CACHE_FIRST_WAYS;
}

void cache_simulate(struct cache *cache, const uint64_t *addresses, const uint8_t *shapes, size_t count)
{
	if (cache->clock >= CLOCK_LIMIT)
		rewind_clock(cache);
	uint32_t now = cache->clock;
#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++) {
		struct cache_slot *slot = &cache->slots[TABLE] + line_of(addresses[i]) % CACHE_SLOTS;
		now++;
		/* The slot is the first byte's and the line the last byte's, so an access across lines fails too. */
		if (__builtin_expect(slot->line == line_of(addresses[i] + (shapes[i] & CACHE_SHAPE_REACH)), 1))
			slot->used = now;
		else
			access_slowly(cache, addresses[i], shapes[i], now);
	}
	cache->clock = now;
}
