/* The top functions of a profile, or of the change between two: as text and as JSON. */
#ifndef REPORT_LISTING_H
#define REPORT_LISTING_H

#include <jansson.h>

#include "compare/profile_diff.h"
#include "report/terminal.h"

enum sort_key {
	SORT_BY_SELF,
	SORT_BY_INCLUSIVE,
	SORT_BY_CALLS
};

struct listing {
	enum metric metric;
	enum sort_key sort_key; /* a diff keeps its own order */
	size_t most;
};

void listing_add_profile(const struct listing *listing, const struct terminal *terminal, struct buffer *out,
	const struct call_profile *profile);

/* Leaves out the functions that did not change. */
void listing_add_diff(const struct listing *listing, const struct terminal *terminal, struct buffer *out,
	const struct profile_diff *diff, const struct call_profile *older);

/* The same as arrays. The caller drops each result. */
json_t *listing_profile_json(const struct listing *listing, const struct call_profile *profile);
json_t *listing_diff_json(const struct listing *listing, const struct profile_diff *diff);
json_t *listing_cost_json(struct cost cost);

#endif
