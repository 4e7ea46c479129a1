/*
 * Puts a change in cost down to the functions that caused it.
 *
 * Self cost would name the victims of a lost cache, and inclusive cost every caller up to the benchmark. So a function
 * answers for what it does itself in each call, for the built-ins that it uses, and for all the cost of the calls that
 * it makes more or less often. Where that cost went is ranked next, just below it.
 */
#ifndef COMPARE_BLAME_H
#define COMPARE_BLAME_H

#include "compare/profile_diff.h"

/* Sets the weights of a diff that is otherwise complete. */
void blame_weigh(struct profile_diff *diff, const struct call_profile *older, const struct call_profile *newer,
	enum metric metric);

#endif
