/* Selects cases by the groups of their benchmarks. */
#ifndef DISCOVER_GROUPS_H
#define DISCOVER_GROUPS_H

#include "base/error.h"
#include "model/suite.h"

/*
 * Keeps those of the selected cases that are in one of the groups, or all of them if there are no groups.
 * It is an error if a group has none of `all` cases, or if no case is left.
 */
bool groups_narrow(struct cases *selected, const struct cases *all, const struct strings *groups, struct error *error);

#endif
