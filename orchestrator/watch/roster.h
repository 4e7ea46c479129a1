/* The watched cases. They keep their numbers, and what those depend on, when the suite is loaded again. */
#ifndef WATCH_ROSTER_H
#define WATCH_ROSTER_H

#include "model/suite.h"
#include "report/recount.h"
#include "watch/inputs.h"

struct member {
	struct bench_case *bench_case; /* borrowed from its suite */
	struct input_list inputs;
	bool is_due; /* its numbers are missing or stale */
	bool is_recounted; /* since it was last shown */
	struct metrics shown; /* its last numbers, also if it has failed since */
	struct metrics shown_expected;
	enum status shown_status;
	int64_t instructions_before; /* those shown before the last count, or 0 */
	bool wants_profile;
	struct call_profile *profile; /* or NULL */
	int64_t profiled_instructions; /* those shown when it was made */
};

/* All zero is an empty one. */
struct roster {
	struct member *items;
	size_t count;
	struct strings removed; /* the IDs that have gone since the last recount was taken */
};

/* Makes these the cases. The earlier ones must still exist. */
void roster_replace(struct roster *roster, const struct cases *cases);

/* Makes due the members that have a changed input, or all. */
void roster_note_changes(struct roster *roster, bool affects_all);

/* Adds the benchmark file of each member that has the input, unless it is there. Stops above `most` files. */
void roster_find_users(const struct roster *roster, const struct input *input, struct strings *files, size_t most);

/* Adds the cases that are to be counted, and takes their results away. */
void roster_take_due(struct roster *roster, struct cases *due);

/* After a count, even one that was cut short: notes what each case that has its result depends on. */
void roster_note_results(struct roster *roster, struct inputs *inputs, const char *project);

/* Adds what there is to tell since the last call. The recount borrows from the cases. */
void roster_take_recount(struct roster *roster, struct recount *recount);

void roster_release(struct roster *roster);

#endif
