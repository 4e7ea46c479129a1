/* Picks the functions that explain a slower case. */
#ifndef COMPARE_CULPRITS_H
#define COMPARE_CULPRITS_H

#include "model/suite.h"

/* Replaces the explanation of a judged case with one from its `profile` and `earlier_profile`. Either may be NULL. */
void culprits_find(struct bench_case *bench_case);

/* Whether the case's profile, which is of a second count, shows other work than what was judged. */
bool culprits_profile_is_unsteady(const struct bench_case *bench_case);

#endif
