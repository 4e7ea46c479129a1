/* The commits that a replay visits. */
#ifndef REVISION_ITINERARY_H
#define REVISION_ITINERARY_H

#include "base/error.h"
#include "base/strings.h"

struct stop {
	char *commit;
	char *title; /* like "1a2b3c4 Cache the parsed templates", in any bytes */
	struct strings tags;
};

/* Set the fields up to `every`; the rest starts as zero. */
struct itinerary {
	const char *range; /* <from>..<to>, <from>.. or one commit; NULL for all that leads to HEAD */
	bool only_tags;
	const char *tag_pattern; /* NULL for any */
	unsigned every;

	struct stop *items; /* ancestors first */
	size_t count;
	size_t off_line; /* tagged commits that are no first parents */
	bool has_earlier_start; /* <from> is no first parent, so it starts at the last one that <from> contains */
};

/* It finds at least one commit. Release the itinerary in any case. */
bool itinerary_plan(struct itinerary *itinerary, const char *root, struct error *error);

void itinerary_release(struct itinerary *itinerary);

#endif
