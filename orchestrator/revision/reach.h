/* Which files of the repository a count depends on, so that it can stand for the commits that change none of them. */
#ifndef REVISION_REACH_H
#define REVISION_REACH_H

#include "revision/stage.h"

/* All zero is an unknown one, which every commit concerns. */
struct reach {
	json_t *paths; /* a set, relative to the root: what it used or looked for, directories included */
	json_t *written; /* those of them that it wrote, also if the rest is unknown */
};

/* Takes a case that has just run in the stage. It stays unknown unless the footprint tells all. */
void reach_trace(struct reach *reach, const struct stage *stage, const struct bench_case *result);

void reach_release(struct reach *reach);

/* Whether it has a path of the set, which may be NULL. */
bool reach_meets(const struct reach *reach, json_t *paths);

/* What differs between two commits, as far as a stage shows it. */
struct differences {
	struct strings paths;
	bool concerns_all;
};

/* The stage must have shown a commit. Release the differences in any case. */
void differences_read(struct differences *differences, const struct stage *stage, const char *from, const char *to);

bool differences_concern(const struct differences *differences, const struct reach *reach);
void differences_release(struct differences *differences);

#endif
