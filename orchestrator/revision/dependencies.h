/* Gives a side its Composer packages, and an autoloader that leads to the side's own files. */
#ifndef REVISION_DEPENDENCIES_H
#define REVISION_DEPENDENCIES_H

#include "revision/kept_autoloader.h"
#include "revision/mirror.h"
#include "revision/working_tree.h"

/* Set the fields up to `expects_many_commits`; the rest starts as zero. */
struct dependencies {
	const struct working_tree *today;
	struct mirror *mirror;
	bool expects_many_commits;

	/* Once one side has needed it, so that later ones load their classes in the same way. */
	bool writes_autoloaders;

	bool scans_for_classes; /* the latest side's autoloader was written from its sources, not only its manifest */
	struct kept_autoloader kept;
};

/*
 * Adds Composer's directory to the side's listing, and makes the tree hold that. `committed` is the commit's whole
 * listing, or NULL for the working tree.
 */
bool dependencies_complete(struct dependencies *dependencies, json_t *listing, json_t *committed, struct error *error);

#endif
