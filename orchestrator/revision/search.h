/* Narrows down the commit that brought a change, without the state that "git bisect" keeps in the repository. */
#ifndef REVISION_SEARCH_H
#define REVISION_SEARCH_H

#include "base/error.h"
#include "base/strings.h"

enum commit_state {
	COMMIT_GOOD,
	COMMIT_BAD,
	COMMIT_SKIPPED
};

/* Only descendants of the first good commit are searched: others lack its changes, and cannot be compared with it. */
struct search {
	const char *root;
	char *bad; /* the earliest so far */
	struct strings good;
	struct strings skipped;
	size_t skips_in_a_row;
	struct strings suspects; /* as of search_next(): those other than `bad` that may have brought the change */
};

void search_begin(struct search *search, const char *root, const char *good, const char *bad);

/* Sets the commit to try, valid until the next call, or NULL at the end. */
bool search_next(struct search *search, const char **commit, struct error *error);

void search_mark(struct search *search, const char *commit, enum commit_state state);
void search_release(struct search *search);

#endif
