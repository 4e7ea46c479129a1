/* The commits that "tally bisect" has counted, and their verdicts. */
#ifndef COMMANDS_BISECT_COUNTS_H
#define COMMANDS_BISECT_COUNTS_H

#include "commands/revisions.h"
#include "report/terminal.h"
#include "revision/search.h"

/* A commit is counted once, with profiles, so that the explanation needs no further count. */
struct count {
	char *commit;
	struct side side;
	char *obstacle; /* why it has no side, or NULL */
};

struct bisect {
	struct revisions revisions;
	const char *root;
	struct terminal terminal;
	struct cases followed; /* those that are slower at the bad end */
	struct {
		struct count **items;
		size_t count;
	} counts;
	const struct count *base; /* what the others are judged against */
	struct search search;
};

struct count *bisect_find_count(const struct bisect *bisect, const char *commit);

/* NULL unless the case was measured there. */
struct bench_case *count_result(const struct count *count, const struct bench_case *bench_case);

/* NULL if all cases that are followed were measured. */
const char *bisect_failure_in(const struct bisect *bisect, const struct count *count);

/* Gives the cases the numbers of the two commits, and their statuses. */
bool bisect_judge(struct bisect *bisect, const struct count *base, const struct count *count, struct error *error);

/* Counts a commit unless that is done, and shows its verdict. Without a base it is judged against itself. */
bool bisect_try(struct bisect *bisect, const struct count *base, const char *commit, enum commit_state *state,
	struct error *error);

void bisect_release(struct bisect *bisect);

#endif
