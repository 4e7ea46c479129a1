/* The packages of lock files, kept from one command to the next. An entry that exists is whole. */
#ifndef REVISION_PACKAGE_CACHE_H
#define REVISION_PACKAGE_CACHE_H

#include <jansson.h>

#include "base/error.h"

/* All zero is a closed one. */
struct cache_entry {
	char *path;
	int lock;
	bool is_filled;
};

/* Waits while another command has the entry open. Close it whether or not this fails. */
bool cache_entry_open(struct cache_entry *entry, const char *cache, const json_t *key, struct error *error);

/* Copies the directory into it. */
bool cache_entry_fill(struct cache_entry *entry, const char *directory, struct error *error);

/* Its files can still be read: only entries that nobody has opened for a month are removed. */
void cache_entry_close(struct cache_entry *entry);

#endif
