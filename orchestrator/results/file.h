/* One shard's results, as "run --output" keeps them. docs/ci.md describes the format. */
#ifndef RESULTS_FILE_H
#define RESULTS_FILE_H

#include "base/buffer.h"
#include "model/suite.h"
#include "schedule/shard.h"

/* What a run counts, of which it may be one shard. */
struct selection {
	struct strings paths; /* real ones, from the configuration's directory if within it; empty for the default */
	struct strings filters;
	struct strings groups;
	unsigned metrics;
	char *name; /* of the environment */
};

void selection_release(struct selection *selection);

/*
 * All that the shards of one run share, for the caller to drop. `cases` are those of all shards.
 * It lacks the keys that git_describe() adds.
 */
json_t *results_identity(
	const struct selection *selection, const struct cases *cases, unsigned shard_total, json_t *environment);

/* Whether a search takes a file of this name for results. */
bool results_is_file_name(const char *name);

/* The file of one shard of a run under this name. The caller frees it. */
char *results_path(const char *directory, const char *name, struct shard shard);

/* Appends the text that results_write() writes. */
void results_encode(
	struct buffer *out, json_t *identity, struct shard shard, const struct cases *cases, json_t *history);

/* Whether there is no file, or one whose "format" is this, even if it was cut short or laid out anew. */
bool results_file_is_absent_or_of(const char *path, const char *format);

/* The same for results. */
bool results_may_replace(const char *path, struct error *error);

/*
 * Replaces the shard's file in the directory. Without `cases` the file says that the run has not
 * finished, so that older results cannot stand in for one that is killed. `history` is as history/kept.h makes it, or
 * NULL.
 */
bool results_write(const char *directory, json_t *identity, struct shard shard, const struct cases *cases,
	json_t *history, struct error *error);

/* Of all files that are held at once. A case takes five or six. */
enum {
	RESULTS_MOST_VALUES = 8000000
};

/* All zero is an empty one. */
struct results_file {
	char *path;
	json_t *root;
	size_t values; /* in the root */
	json_t *identity; /* within the root, like the cases */
	json_t *cases; /* by ID; NULL if the run did not finish */
	struct shard shard;
	struct selection selection;
};

/*
 * Checks the whole text, which may come from anyone. `values_held` are those of the other files in memory.
 * The error continues a sentence that starts with the file.
 */
bool results_parse(struct results_file *file, const struct buffer *text, size_t values_held, struct error *error);

/* Gives the case what an entry of a parsed file's cases says. */
void results_fill_case(struct bench_case *bench_case, const json_t *entry);

/* The entry's numbers at the commit, in the results of --against. */
struct metrics results_earlier(const json_t *entry);

/* The entry's profile of PHP's functions, for the caller to free. NULL if it has no sound one, or is NULL. */
struct call_profile *results_profile(const json_t *entry);

/* Whether two finished files have the same cases with the same numbers. */
bool results_agree(const struct results_file *one, const struct results_file *other);

void results_file_release(struct results_file *file);

#endif
