/* Finds the results of one run under a directory, and whatever is wrong with them. */
#ifndef RESULTS_GATHER_H
#define RESULTS_GATHER_H

#include "results/file.h"

/* All zero is an empty one. */
struct gathered {
	struct {
		struct results_file *items;
		size_t count;
	} files;
	size_t values; /* of those files */
	const struct results_file *leader; /* one of the run that most shards belong to; NULL if no file is sound */
	const struct results_file **shards; /* the leader's total of them, NULL where one is missing */
	struct strings problems; /* a sentence each */
};

/*
 * `name` is the environment's, or NULL if the results are to tell it. With an index, `wanted` is the only
 * shard that must be there. Fails only if there are no results at all, or those of several names.
 */
bool gather_results(
	struct gathered *gathered, const char *path, const char *name, struct shard wanted, struct error *error);

/* Whether the directory has results files besides this one. */
bool gather_finds_others(const char *directory, const char *file);

/* The entries of all sound shards, by ID, for the caller to drop. */
json_t *gathered_entries(const struct gathered *gathered);

void gathered_release(struct gathered *gathered);

#endif
