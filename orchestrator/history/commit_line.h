/* The first parents of a commit: the order that results are shown in. */
#ifndef HISTORY_COMMIT_LINE_H
#define HISTORY_COMMIT_LINE_H

#include <jansson.h>
#include <stdint.h>

#include "base/error.h"
#include "base/strings.h"

/* The texts belong to the line. */
struct line_commit {
	const char *hash;
	const char *refs; /* as git decorates it */
	const char *subject;
	int64_t date;
};

/* All zero is an empty one. */
struct commit_line {
	struct line_commit *items; /* the newest first */
	size_t count;
	struct strings pages;
	char *name; /* the ref, or for HEAD its branch if it has one */
	bool is_cut; /* the clone is shallow, and some of the wanted commits may lie beyond its end */
};

/*
 * Goes back from `ref`, or HEAD for NULL, at least as far as the commits that are keys of `wanted`. If `since` is not
 * NULL, the line ends with that commit. Release it in any case.
 */
bool commit_line_read(struct commit_line *line, const char *directory, const char *ref, const char *since,
	const json_t *wanted, struct error *error);

/* Appends the commits of what git printed, and takes the text. */
void commit_line_take_page(struct commit_line *line, char *text);

void line_commit_add_tags(const struct line_commit *commit, struct strings *tags);
void commit_line_release(struct commit_line *line);

#endif
