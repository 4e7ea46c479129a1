/* Chooses the runs that "history prune" removes. */
#ifndef HISTORY_PRUNING_H
#define HISTORY_PRUNING_H

#include "history/store.h"

struct pruning {
	int64_t before; /* runs that started before this are old; 0 if age does not count */
	size_t newest_kept; /* of each instrument, whatever their age; 0 if their number does not count */
	bool takes_superseded;
	bool takes_gone_branches;
	bool takes_tagged;
	bool takes_releases;
};

struct fate {
	const char *reason; /* why the run is chosen, or NULL */
	bool is_spared; /* it has a tag, or is of a commit that has one */
};

/* Fills a fate, which starts as zero, for each of the runs. `directory` is the project's. */
bool pruning_choose(const struct pruning *pruning, const struct store *store, const struct runs *runs,
	const char *directory, struct fate *fates, struct error *error);

#endif
