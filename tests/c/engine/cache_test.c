/* The engine's caches must miss exactly when a plain least-recently-used model does. */
#include "../check.h"
#include "cache.h"

#include <stdlib.h>

enum {
	BATCH = 2500,
	BATCHES = 60,
	SEEDS = 24
};

struct plain_caches {
	uint64_t code[CACHE_FIRST_SETS][CACHE_FIRST_WAYS];
	uint64_t data[CACHE_FIRST_SETS][CACHE_FIRST_WAYS];
	uint64_t last[CACHE_LAST_SETS][CACHE_LAST_WAYS];
	struct cache_misses misses;
	unsigned hits;
};

static bool plain_line_misses(uint64_t *set, unsigned ways, uint64_t line)
{
	unsigned way = 0;
	while (way < ways - 1 && set[way] != line)
		way++;
	bool missed = set[way] != line;
	memmove(set + 1, set, way * sizeof *set);
	set[0] = line;
	return missed;
}

static bool plain_misses(uint64_t *cache, unsigned sets, unsigned ways, uint64_t address, unsigned size)
{
	bool missed = false;
	for (uint64_t line = address / 64; line <= (address + size - 1) / 64; line++)
		missed |= plain_line_misses(cache + line % sets * ways, ways, line);
	return missed;
}

static void plain_access(struct plain_caches *plain, enum cache_access kind, uint64_t address, unsigned size)
{
	uint64_t *first = (uint64_t *)(kind == CACHE_FETCH ? plain->code : plain->data);
	if (!plain_misses(first, CACHE_FIRST_SETS, CACHE_FIRST_WAYS, address, size)) {
		plain->hits++;
		return;
	}
	plain->misses.first[kind]++;
	plain->misses.last[kind] +=
		plain_misses((uint64_t *)plain->last, CACHE_LAST_SETS, CACHE_LAST_WAYS, address, size);
}

/* The strides make lines meet in a first-level set, in a last-level set and in the table of slots. */
static uint64_t random_address(uint64_t *seed, unsigned pattern)
{
	static const uint64_t strides[] = {64, 4096, 524288, (uint64_t)CACHE_SLOTS * 64};
	static const uint64_t regions[] = {0x108000, 0x4A00000, 0x1F00000000};
	uint64_t stride = strides[random_below(seed, 4) ? pattern % 4 : random_below(seed, 4)];
	uint32_t lines = 4U << (pattern / 4);
	return regions[random_below(seed, 3)] + stride * random_below(seed, lines) + random_below(seed, 200);
}

static void run_batch(struct cache *cache, struct plain_caches *plain, uint64_t *seed, unsigned pattern)
{
	uint64_t addresses[BATCH];
	uint8_t shapes[BATCH];
	size_t count = random_below(seed, BATCH + 1);
	for (size_t i = 0; i < count; i++) {
		enum cache_access kind = random_below(seed, CACHE_ACCESS_KINDS);
		uint64_t address = random_address(seed, pattern);
		unsigned size = 1U << random_below(seed, 7);
		plain_access(plain, kind, address, size);
		addresses[i] = kind == CACHE_FETCH ? cache_fetch_address(address, size) : address;
		shapes[i] = size - 1 + (kind == CACHE_WRITE ? CACHE_SHAPE_WRITE : 0);
	}
	cache_simulate(cache, addresses, shapes, count);
}

static void compare_with_plain(uint64_t seed)
{
	unsigned pattern = (unsigned)seed;
	struct cache *cache = calloc(1, sizeof *cache);
	struct plain_caches *plain = calloc(1, sizeof *plain);
	if (!cache || !plain)
		abort();
#ifdef __x86_64__
	cache->may_use_avx2 = seed % 2 && __builtin_cpu_supports("avx2");
#endif
	bool same = true;
	for (unsigned batch = 0; batch < BATCHES && same; batch++) {
		/* As if a long time had passed, so that the clock is rewound. */
		if (batch % 20 == 19)
			cache->clock += 1U << 28;
		run_batch(cache, plain, &seed, pattern);
		same = memcmp(&cache->misses, &plain->misses, sizeof plain->misses) == 0;
	}
	if (!CHECK(same))
		printf("  seed %u\n", pattern);
	CHECK(plain->misses.last[CACHE_WRITE] > 0 && plain->hits > 0);
	free(plain);
	free(cache);
}

int main(void)
{
	for (uint64_t seed = 0; seed < SEEDS; seed++)
		compare_with_plain(seed);
	return check_finish("cache");
}
