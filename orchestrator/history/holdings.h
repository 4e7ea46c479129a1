/* What the store already has of some cases at each commit, and so need not be replayed. */
#ifndef HISTORY_HOLDINGS_H
#define HISTORY_HOLDINGS_H

#include "history/store.h"
#include "model/suite.h"

/* The key in the settings of a run whose results without numbers are those that the commit is too old for. */
#define SETTING_OF_REPLAY "replay"

struct holding {
	bool is_known;
	double values[VALUE_COUNT]; /* all NAN if the commit is too old for the case */
};

/* Set the fields up to `needed_values`; the rest starts as zero. */
struct holdings {
	const struct run_facts *like; /* the instrument, environment, machine, name of --on and tags that a run needs */
	const struct cases *cases;
	unsigned needed_values; /* a bit for each */

	json_t *rows; /* by commit */
	struct holding **items; /* for each row, one for each case */
	size_t count;
};

/* A bit for each that is not NAN. */
unsigned values_present(const double values[VALUE_COUNT]);

/* Release the holdings in any case. */
bool holdings_read(struct holdings *holdings, const struct store *store, struct error *error);

/* The newest that will do for the case of that index, or NULL. */
const struct holding *holdings_find(const struct holdings *holdings, const char *commit, size_t index);

void holdings_release(struct holdings *holdings);

#endif
