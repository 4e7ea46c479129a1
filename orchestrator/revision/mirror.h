/* A directory that is made to hold one listing after another, by changing only what differs. */
#ifndef REVISION_MIRROR_H
#define REVISION_MIRROR_H

#include "revision/listing.h"

/* Set the path, which it owns; the rest starts as zero. */
struct mirror {
	char *path;
	json_t *made; /* for each file and link, its stamp and its origin */
};

/* Also undoes whatever others have done in the directory. A directory that stays listed stays the same one. */
bool mirror_update(struct mirror *mirror, json_t *listing, struct error *error);

/* The files stay. */
void mirror_release(struct mirror *mirror);

#endif
