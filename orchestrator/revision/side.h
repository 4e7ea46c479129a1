/* Counts cases in whatever the stage holds. */
#ifndef REVISION_SIDE_H
#define REVISION_SIDE_H

#include "measure/counter.h"
#include "revision/novelty.h"
#include "revision/reach.h"

/* What one version of the project made of a case. */
struct side_case {
	struct bench_case result; /* a stand-in, which borrows the case's name and has results of its own */
	struct benchmark benchmark;
	struct bench_case *original;
	bool lacks_symbol; /* it failed only because the commit lacks something that today's code names */
	struct reach reach; /* unknown unless the stage traces it */
};

/* All zero is an empty one. */
struct side {
	struct side_case *items; /* in the order of the cases */
	size_t count;
};

/* Makes a stand-in for each case, which leads to the stage's files. */
void side_begin(struct side *side, const struct stage *stage, const struct cases *cases);

/*
 * Takes a case that has run and has its footprint. At a commit it fails if it used today's source, and a failure gets
 * its likely causes.
 */
void side_case_examine(struct side_case *side_case, struct novelty *novelty);

/* Turns the tree's paths in the text, which may be NULL, into the user's. The tree is gone by the time it is read. */
void side_name_users_files(const struct stage *stage, char **text, bool may_shorten);

/* The listener may be NULL. It gets each `result`, which is also the address of its side_case. */
bool side_count(struct side *side, const struct stage *stage, struct counter *counter, const struct cases *cases,
	const struct counter_listener *listener, struct error *error);

/* Moves the numbers, the failure, the output and the profile to the original case. */
void side_case_hand_over(struct side_case *side_case);

void side_release(struct side *side);

#endif
