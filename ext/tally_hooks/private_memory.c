#include "private_memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
	MAX_MAPPINGS = 256,
	PAGES_AT_ONCE = 4096
};

struct mapping {
	char *start;
	size_t size;
	int protection;
	bool shared;
	/* No file has a copy of it and none of it is swapped out, so a page that is not in memory is all zero. */
	bool sparse;
};

static bool starts_with(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Reads a line like "7f00-7f80 rw-s 00000000 00:01 1026 /dev/zero (deleted)", if this is one. */
static void read_heading(const char *line, struct mapping *mapping)
{
	char *rest;
	uintptr_t start = strtoul(line, &rest, 16);
	if (*rest != '-')
		return;
	uintptr_t end = strtoul(rest + 1, &rest, 16);
	*mapping = (struct mapping){
		.start = (char *)start,
		.size = end - start,
		.protection = (rest[1] == 'r' ? PROT_READ : 0) | (rest[2] == 'w' ? PROT_WRITE : 0) |
			(rest[3] == 'x' ? PROT_EXEC : 0),
		.shared = rest[4] == 's',
		.sparse = strstr(rest, " 00:") && strstr(rest, " (deleted)"),
	};
}

/* Returns true at the last field of a mapping that may be written. */
static bool read_field(const char *line, struct mapping *mapping)
{
	bool is_swapped = starts_with(line, "Swap:") && strtoul(line + strlen("Swap:"), NULL, 10);
	/* Of huge pages, mincore() sees only those that this process has touched. */
	bool is_huge = starts_with(line, "VmFlags:") && strstr(line, " ht");
	mapping->sparse &= !is_swapped && !is_huge;
	return starts_with(line, "VmFlags:") && strstr(line, " mw");
}

/* Returns how many there are, or -1. */
static int find_shared(struct mapping *found)
{
	FILE *maps = fopen("/proc/self/smaps", "re");
	if (!maps)
		return -1;
	static char line[8192];
	struct mapping mapping = {0};
	int count = 0;
	while (count < MAX_MAPPINGS && fgets(line, sizeof line, maps)) {
		if (line[0] < 'A' || line[0] > 'Z')
			read_heading(line, &mapping);
		else if (mapping.shared && read_field(line, &mapping))
			found[count++] = mapping;
	}
	(void)fclose(maps);
	return count < MAX_MAPPINGS ? count : -1;
}

static bool copy_pages(char *copy, const struct mapping *mapping)
{
	size_t page = (size_t)sysconf(_SC_PAGESIZE);
	unsigned char resident[PAGES_AT_ONCE];
	for (size_t done = 0; done < mapping->size; done += page) {
		size_t index = done / page % PAGES_AT_ONCE;
		size_t left = mapping->size - done;
		if (!index &&
			mincore(mapping->start + done, left < page * PAGES_AT_ONCE ? left : page * PAGES_AT_ONCE,
				resident))
			return false;
		if (!mapping->sparse || resident[index] & 1)
			memcpy(copy + done, mapping->start + done, page);
	}
	return true;
}

static bool unshare_mapping(const struct mapping *mapping)
{
	char *copy =
		mmap(NULL, mapping->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	if (copy == MAP_FAILED)
		return false;
	if (!(mapping->protection & PROT_READ) || !copy_pages(copy, mapping) ||
		mprotect(copy, mapping->size, mapping->protection) ||
		mremap(copy, mapping->size, mapping->size, MREMAP_MAYMOVE | MREMAP_FIXED, mapping->start) ==
			MAP_FAILED) {
		munmap(copy, mapping->size);
		return false;
	}
	return true;
}

bool private_memory_unshare(void)
{
	struct mapping shared[MAX_MAPPINGS];
	int count = find_shared(shared);
	for (int i = 0; i < count; i++)
		if (!unshare_mapping(&shared[i]))
			return false;
	return count >= 0;
}
