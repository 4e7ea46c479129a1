/* Checks --params, whose values the suite process reads. */
#ifndef DISCOVER_PARAMS_H
#define DISCOVER_PARAMS_H

#include "base/error.h"
#include "model/suite.h"

/* Whether each is a name, an equals sign and values. */
bool params_check_form(const struct strings *params, struct error *error);

/*
 * Whether each names a parameter of one of `all` cases, and the selected ones could take the values.
 * The command that reproduces one case repeats every --params, also those of other benchmarks.
 */
bool params_check(
	const struct strings *params, const struct cases *selected, const struct cases *all, struct error *error);

#endif
