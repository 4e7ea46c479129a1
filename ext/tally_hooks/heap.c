#include "heap.h"

#include "php.h"
#include "php_globals.h"
#include "zend_alloc_sizes.h"

#include <malloc.h>
#include <unistd.h>

enum {
	/* Tables that grow as code is loaded. With this much room, no case pays for doubling what others filled. */
	INTERNED_STRINGS = 1 << 16,
	CLASSES = 1 << 13,
	FUNCTIONS = 1 << 13,
	INCLUDED_FILES = 1 << 12,

	MALLOC_STEP = 16,
	MALLOC_LARGEST_CACHED = 1032,
	MALLOC_LARGEST_FILLER = 1 << 16,
	MALLOC_SPARE = 128 << 10,
};

#define BIN_SIZE(number, size, elements, pages, x, y) size,
static const size_t bin_sizes[] = {ZEND_MM_BINS_INFO(BIN_SIZE, 0, 0)};

/* Volatile, so that the compiler keeps allocations that nothing uses. */
static void *volatile filler;

/* The memory limit is for the user's code, so it grows by what is taken here. */
static void with_memory_of_our_own(void (*step)(void))
{
	static size_t taken;
	size_t before = zend_memory_usage(true);
	if (!is_zend_mm())
		return;
	zend_set_memory_limit(SIZE_MAX >> 1);
	step();
	taken += zend_memory_usage(true) - before;
	if (PG(memory_limit) >= 0)
		zend_set_memory_limit((size_t)PG(memory_limit) + taken);
}

static void reserve_room(void)
{
	zend_hash_extend(&CG(interned_strings), INTERNED_STRINGS, false);
	zend_hash_extend(CG(class_table), CLASSES, false);
	zend_hash_extend(CG(function_table), FUNCTIONS, false);
	zend_hash_extend(&EG(included_files), INCLUDED_FILES, false);
	/*
	 * PHP walks its chunks to find a page, and moves one to the front once it is the fourth or later.
	 * After these two, a fresh chunk always is, however many the loaded code has filled.
	 */
	filler = emalloc(ZEND_MM_MAX_LARGE_SIZE);
	filler = emalloc(ZEND_MM_MAX_LARGE_SIZE);
}

void heap_prepare(void)
{
	with_memory_of_our_own(reserve_room);
}

static uintptr_t chunk_of(const void *memory)
{
	return (uintptr_t)memory / ZEND_MM_CHUNK_SIZE;
}

static void settle_php_heap(void)
{
	for (size_t mapped = zend_memory_usage(true); zend_memory_usage(true) == mapped;)
		filler = emalloc(ZEND_MM_PAGE_SIZE);
	uintptr_t fresh = chunk_of(filler);
	for (size_t bin = 0; bin < sizeof bin_sizes / sizeof *bin_sizes; bin++)
		do
			filler = emalloc(bin_sizes[bin]);
		while (chunk_of(filler) != fresh);
	/* A function gets its run-time cache from here on its first call. */
	filler = zend_arena_alloc(&CG(arena), (size_t)(CG(arena)->end - CG(arena)->ptr));
	filler = zend_arena_alloc(&CG(arena), 1);
}

static void settle_malloc(void)
{
#ifdef __GLIBC__
	uintptr_t old_end = (uintptr_t)sbrk(0);
	uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
	for (size_t size = MALLOC_LARGEST_FILLER; size >= MALLOC_STEP;) {
		do
			filler = malloc(size);
		while (filler && (uintptr_t)filler < old_end);
		size = size > MALLOC_LARGEST_CACHED ? MAX(size / 8, MALLOC_LARGEST_CACHED) : size - MALLOC_STEP;
	}
	filler = malloc(2 * page - (uintptr_t)filler % page);
	malloc_trim(MALLOC_SPARE);
#endif
}

void heap_settle(void)
{
	with_memory_of_our_own(settle_php_heap);
	settle_malloc();
}
