/* Today's files, as a side gets them. */
#ifndef REVISION_WORKING_TREE_H
#define REVISION_WORKING_TREE_H

#include "revision/layout.h"
#include "revision/listing.h"

/* Set the fields up to `workspace`; the rest starts as zero. */
struct working_tree {
	struct places *places;
	struct layout *layout; /* the abstract benchmarks that it finds become today's */
	const struct installation *installation;
	const char *workspace;

	json_t *listing; /* without Composer's directory */
	json_t *vendor; /* that directory */
	json_t *ignored; /* by git: a set of files and directories, which the caller may have begun */
	bool vendor_is_link;
};

bool working_tree_read(struct working_tree *tree, struct error *error);
void working_tree_release(struct working_tree *tree);

#endif
