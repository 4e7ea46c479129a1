/* Selects cases by their IDs. */
#ifndef DISCOVER_FILTER_H
#define DISCOVER_FILTER_H

#include "discover/suite_process.h"
#include "model/suite.h"

/*
 * Adds the cases whose ID contains one of the filters, or matches it as a regular expression, in the
 * suite's order. Without filters that is all of them. A filter that matches nothing is an error.
 */
bool filter_cases(struct cases *selected, const struct suite *suite, const struct strings *filters,
	struct suite_process *process, struct error *error);

/* Only such a filter needs the process. */
bool filter_looks_like_pattern(const char *filter);

/* For a command that has nothing to show without numbers. It names each on stderr, and fails if none is left. */
bool cases_drop_skipped(struct cases *cases, struct error *error);

#endif
