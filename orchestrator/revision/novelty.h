/* Tells a case that is new, because a commit lacks a symbol, from one that fails there for another reason. */
#ifndef REVISION_NOVELTY_H
#define REVISION_NOVELTY_H

#include "revision/stage.h"

/* Set the stage, which must hold the same commit throughout; the rest starts as zero. */
struct novelty {
	const struct stage *stage;
	json_t *declarations; /* for each symbol that was searched for, its file or null */
};

/*
 * Takes a case that failed at the commit. If the commit has the symbol and only did not load it, `declared_in` is set
 * to its file, valid until the release.
 */
bool novelty_explains(struct novelty *novelty, const struct bench_case *result, const char **declared_in);

void novelty_release(struct novelty *novelty);

#endif
