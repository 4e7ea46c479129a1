/* Selects stored cases as --filter selects those of a suite. */
#ifndef HISTORY_STORED_FILTER_H
#define HISTORY_STORED_FILTER_H

#include "history/store.h"

/* What a filter looks at. */
struct stored_case {
	char *id; /* borrowed */
	const json_t *traits;
	bool is_chosen;
};

/* Sets `is_chosen`. A filter that matches nothing is an error. Only a regular expression starts PHP. */
bool stored_filter_choose(struct stored_case *cases, size_t count, const struct strings *filters, struct error *error);

/* The series whose cases the filters choose. It is no error if the store has none at all. Release the list in any case.
 */
bool stored_filter_series(
	const struct store *store, const struct strings *filters, struct series_list *list, struct error *error);

#endif
