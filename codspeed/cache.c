/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Least-recently-used caches with Callgrind's rules: an access across two lines is one miss if
 * either line misses, and then both are looked up in the last level.
 *
 * The first level keeps a time of use for each line instead of an order for each set. Every hit is then
 * one compare and one store, whichever way it is in, and only a miss looks at the set.
 * The last level never changes what the first holds, so it takes the misses afterwards, in a loop of its own.
 *
 * Lines are kept in 32 bits, which is exact for the 128 GiB that Valgrind gives a program.
 */
#include "cache.h"

#define INLINE static inline __attribute__((always_inline))

enum {
	WAY_BITS = 3,
	TABLE = 1,
	SIDE_SLOTS = TABLE + CACHE_SLOTS,
	/* Leaves room for a way's number beside a time, and for one more call. */
	CLOCK_LIMIT = 1 << 28,
	PIECE = 1280,
};

/* Stands for an access across two lines. It would be code in the first line of memory, so no slot has it. */
static const uint32_t TWO_LINES = UINT32_MAX;

struct miss {
	uint32_t line;
	uint8_t shape;
	bool has_next_line;
	uint16_t access; /* its place in the piece */
};

struct piece {
	uint32_t lines[PIECE + 1] __attribute__((aligned(CACHE_LINE_SIZE)));
	struct miss misses[PIECE];
};

INLINE uint32_t line_of(uint64_t address)
{
	return (uint32_t)(address >> CACHE_LINE_BITS);
}

INLINE bool is_code(uint32_t line)
{
	return line >> 31;
}

INLINE unsigned first_set_of(uint32_t line)
{
	return is_code(line) * CACHE_FIRST_SETS + line % CACHE_FIRST_SETS;
}

INLINE uint32_t lesser(uint32_t one, uint32_t other)
{
	return one < other ? one : other;
}

/* The time of use with the way's number in its low bits, for the older of this way and the next. */
INLINE uint32_t older_of_pair(const struct cache *cache, const uint32_t *ways, unsigned way)
{
	return lesser(cache->slots[ways[way]].used << WAY_BITS | way,
		cache->slots[ways[way + 1]].used << WAY_BITS | (way + 1));
}

INLINE unsigned oldest_way(const struct cache *cache, unsigned set)
{
	const uint32_t *ways = cache->ways[set];
	return lesser(lesser(older_of_pair(cache, ways, 0), older_of_pair(cache, ways, 2)),
		       lesser(older_of_pair(cache, ways, 4), older_of_pair(cache, ways, 6))) %
		CACHE_FIRST_WAYS;
}

/* Moves a line out of the table. It stays in its set. */
static __attribute__((noinline)) void displace(struct cache *cache, uint32_t slot)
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

/* Returns the way that has the line in a side slot, or -1. That way, or else the oldest, is about to be replaced. */
static __attribute__((noinline)) int take_displaced(struct cache *cache, unsigned set, uint32_t line)
{
	int found = -1;
	for (unsigned ways = cache->displaced[set]; ways; ways &= ways - 1) {
		int way = __builtin_ctz(ways);
		found = cache->slots[cache->ways[set][way]].line == line ? way : found;
	}
	cache->displaced[set] &= ~(1U << (found < 0 ? oldest_way(cache, set) : (unsigned)found));
	return found;
}

/* For a line that is not in the table. */
INLINE bool set_misses(struct cache *cache, uint32_t line, uint32_t now)
{
	uint32_t slot = TABLE + line % CACHE_SLOTS;
	unsigned set = first_set_of(line);
	if (__builtin_expect(cache->slots[slot].line != 0, 0))
		displace(cache, slot);
	int found = __builtin_expect(cache->displaced[set], 0) ? take_displaced(cache, set, line) : -1;
	uint32_t *way = &cache->ways[set][found < 0 ? oldest_way(cache, set) : (unsigned)found];
	uint32_t evicted = *way;
	cache->slots[slot] = (struct cache_slot){line, now};
	*way = slot;
	cache->slots[evicted].line = 0;
	return found < 0;
}

INLINE bool table_hits(struct cache *cache, uint32_t line, uint32_t now)
{
	struct cache_slot *slot = &cache->slots[TABLE] + line % CACHE_SLOTS;
	if (__builtin_expect(slot->line != line, 0))
		return false;
	slot->used = now;
	return true;
}

/* Goes on to the first line that is not in the table. */
INLINE size_t count_hits(struct cache *cache, const uint32_t *lines, uint32_t now)
{
	for (size_t done = 0;; done += 8)
#pragma GCC unroll 8
		for (size_t i = 0; i < 8; i++)
			if (!table_hits(cache, lines[done + i], now + done + i))
				return done + i;
}

INLINE uint32_t *last_level_set(struct cache *cache, uint32_t *line)
{
	*line ^= -(uint32_t)is_code(*line);
	return cache->last[*line % CACHE_LAST_SETS];
}

INLINE bool last_level_misses(struct cache *cache, uint32_t line)
{
	uint32_t *set = last_level_set(cache, &line);
	uint32_t moving = line;
	for (unsigned way = 0; way < CACHE_LAST_WAYS && moving; way++) {
		uint32_t held = set[way];
		set[way] = moving;
		if (held == line)
			return false;
		moving = held;
	}
	return true;
}

INLINE void count_misses(struct cache *cache, const struct miss *miss, const struct miss *end, size_t done)
{
	/* Each kind has 16 bits of these, so that the loop adds in registers. */
	uint64_t first = 0;
	uint64_t last = 0;
	struct cache_log *log = cache->log;
	for (; miss < end; miss++) {
		uint64_t missed = last_level_misses(cache, miss->line);
		if (miss->has_next_line)
			missed |= last_level_misses(cache, miss->line + 1);
		unsigned kind = !is_code(miss->line) + miss->shape / CACHE_SHAPE_WRITE;
		first += (uint64_t)1 << 16 * kind;
		last += missed << 16 * kind;
		if (log)
			log->misses[log->count++] = (struct cache_logged_miss){done + miss->access, missed};
	}
	for (unsigned kind = 0; kind < CACHE_ACCESS_KINDS; kind++) {
		cache->misses.first[kind] += (uint16_t)(first >> 16 * kind);
		cache->misses.last[kind] += (uint16_t)(last >> 16 * kind);
	}
}

/* Returns the place for the next miss. */
INLINE struct miss *access_slowly(
	struct cache *cache, struct miss *miss, struct miss access, const uint64_t *address, uint32_t now)
{
	uint32_t line = access.line;
	if (__builtin_expect(line != TWO_LINES, 1)) {
		*miss = access;
		bool missed = set_misses(cache, line, now);
		__builtin_prefetch(last_level_set(cache, &line), 1);
		return miss + missed;
	}
	/* Neighbouring lines are in different sets, so their order within the access does not matter. */
	line = line_of(*address);
	*miss = (struct miss){line, access.shape, true, access.access};
	bool missed = false;
#pragma GCC unroll 1
	for (uint32_t each = line; each != line + 2; each++)
		missed |= !table_hits(cache, each, now) && set_misses(cache, each, now);
	return miss + missed;
}

INLINE void simulate_piece(
	struct cache *cache, const uint64_t *addresses, const uint8_t *shapes, size_t count, size_t done)
{
	static struct piece piece;
	for (size_t i = 0; i < count; i++) {
		uint32_t end = (uint32_t)addresses[i] % CACHE_LINE_SIZE + (shapes[i] & CACHE_SHAPE_REACH);
		piece.lines[i] = line_of(addresses[i]) | -(end >> CACHE_LINE_BITS);
	}
	struct miss *miss = piece.misses;
	uint32_t now = cache->clock + 1;
	/* No slot has this, so it ends the inner loop. */
	piece.lines[count] = TWO_LINES;
	for (size_t i = count_hits(cache, piece.lines, now); i < count;
		i += count_hits(cache, piece.lines + i, now + i)) {
		miss = access_slowly(
			cache, miss, (struct miss){piece.lines[i], shapes[i], false, i}, &addresses[i], now + i);
		i++;
	}
	cache->clock += count;
	count_misses(cache, piece.misses, miss, done);
}

static void simulate_plainly(
	struct cache *cache, const uint64_t *addresses, const uint8_t *shapes, size_t count, size_t done)
{
	simulate_piece(cache, addresses, shapes, count, done);
}

#ifdef __x86_64__
__attribute__((target("avx2")))
#endif
static void
simulate_with_avx2(struct cache *cache, const uint64_t *addresses, const uint8_t *shapes, size_t count, size_t done)
{
	simulate_piece(cache, addresses, shapes, count, done);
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
	for (size_t done = 0; done < count; done += PIECE)
		(cache->may_use_avx2 ? simulate_with_avx2 : simulate_plainly)(
			cache, addresses + done, shapes + done, count - done < PIECE ? count - done : PIECE, done);
}
