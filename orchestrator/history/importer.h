/* Adds records to a store so that shards become one run, and nothing is there twice. */
#ifndef HISTORY_IMPORTER_H
#define HISTORY_IMPORTER_H

#include "history/kept.h"
#include "history/store.h"

/* Set the store and the tags; the rest starts as zero. */
struct importer {
	struct store *store;
	const struct strings *tags; /* for each run that is new */
	struct {
		struct piece *items;
		size_t count;
	} pieces; /* they wait for importer_finish() */
	size_t added; /* results */
	size_t known; /* results that were there already */
	json_t *runs; /* an object with a key for each run that got results */
	struct strings notices;
};

/* A record_taker, for whole runs. */
bool importer_take_record(void *importer, struct record *record, struct error *error);

/* Adds the pieces. */
bool importer_finish(struct importer *importer, struct error *error);

void importer_release(struct importer *importer);

#endif
