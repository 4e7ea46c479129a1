/* The files of a commit and its submodules. Git writes them, with an index of ours, into the workspace. */
#ifndef REVISION_CHECKOUT_H
#define REVISION_CHECKOUT_H

#include "base/strings.h"
#include "revision/listing.h"
#include "revision/places.h"

/* Set the first two fields; the rest starts as zero. */
struct checkout {
	struct places *places;
	const char *workspace;
	char *git_directory;
	json_t *listing; /* valid until the next commit is read */
	struct strings absent_submodules; /* they are not initialised, so their directories are empty */
};

bool checkout_read(struct checkout *checkout, const char *commit, struct error *error);
void checkout_release(struct checkout *checkout);

#endif
