/* The files of another checkout or copy of the project, in the place of a commit's. */
#ifndef REVISION_COPY_H
#define REVISION_COPY_H

#include "revision/working_tree.h"

/* Fills an empty listing. The directory is the real path of the copy's project or of its root. It is only read. */
bool copy_read(json_t *listing, const char *directory, const struct working_tree *today, struct error *error);

#endif
