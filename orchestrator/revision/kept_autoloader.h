/* The files that "composer dump-autoload" wrote last, for the commits that would get the same ones. */
#ifndef REVISION_KEPT_AUTOLOADER_H
#define REVISION_KEPT_AUTOLOADER_H

#include "revision/listing.h"

/* All zero is an empty one. */
struct kept_autoloader {
	json_t *key; /* all that they depend on */
	json_t *listing;
};

/* Copies them from the tree to a place beside it. `vendor` is relative to the tree. */
bool kept_autoloader_fill(
	struct kept_autoloader *kept, json_t *key, const char *tree, const char *vendor, struct error *error);

/* Adds them to the listing, if they were kept under this key. */
bool kept_autoloader_take(const struct kept_autoloader *kept, const json_t *key, json_t *listing);

void kept_autoloader_release(struct kept_autoloader *kept);

#endif
