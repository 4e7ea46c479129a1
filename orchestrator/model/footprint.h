/* The files that a case used in its native check, also if that failed. All paths are absolute. */
#ifndef MODEL_FOOTPRINT_H
#define MODEL_FOOTPRINT_H

#include "base/strings.h"

/* All zero is an unknown one. */
struct footprint {
	bool is_known;
	struct strings loaded; /* the real paths of the PHP files, also of one that did not compile; sorted */

	/* These are spelled as the case spelled them, links and ".." included, and need not exist. */
	struct strings read; /* loaded, opened or looked for */
	struct strings listed; /* directories */
	struct strings matched; /* patterns of glob() */
	struct strings written; /* or made, renamed or removed */

	/* In these two ways it may depend on files that are in no list. */
	bool starts_programs;
	bool has_preloaded_code;
};

void footprint_release(struct footprint *footprint);

#endif
