/* Runs Composer in the tree. */
#ifndef REVISION_COMPOSER_H
#define REVISION_COMPOSER_H

#include "revision/layout.h"

/* It owns nothing. */
struct composer {
	const struct places *places;
	const struct layout *layout;
	const json_t *manifest; /* the side's composer.json, or NULL if it has none */
	bool with_dev; /* as today's packages were installed */
	bool optimizes; /* with the next, as today's autoloader was written */
	bool is_authoritative;
};

/* The side's lock file as it can be installed in the tree. The caller drops it. */
json_t *composer_adapt_lock(const struct composer *composer, const json_t *lock);

/* Takes an adapted lock file, and leaves the packages without an autoloader. */
bool composer_install(const struct composer *composer, const json_t *lock, struct error *error);

/* Writes the autoloader for the side's "autoload" and today's "autoload-dev". */
bool composer_write_autoloader(const struct composer *composer, struct error *error);

#endif
