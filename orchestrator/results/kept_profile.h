/* The profile of one case in a file of its own, as "tally profile" keeps it. docs/profiles.md describes the format. */
#ifndef RESULTS_KEPT_PROFILE_H
#define RESULTS_KEPT_PROFILE_H

#include <jansson.h>

#include "base/buffer.h"
#include "base/error.h"
#include "model/call_profile.h"

struct kept_profile {
	char *id;
	json_t *environment;
	struct call_profile *profile;
};

void kept_profile_encode(struct buffer *out, const struct kept_profile *kept);

/*
 * Checks the whole text, which may come from anyone. The error continues a sentence that starts with the file.
 * Release the result in any case.
 */
bool kept_profile_parse(struct kept_profile *kept, const struct buffer *text, struct error *error);
bool kept_profile_read(struct kept_profile *kept, const char *path, struct error *error);
void kept_profile_release(struct kept_profile *kept);

/* How the names of a case's files start, like App.SortBench.benchSort-size-10. The caller frees it. */
char *kept_profile_stem(const char *id, bool is_native);

/* The file of the case's latest profile of PHP's functions, or NULL. The caller frees it. */
char *kept_profile_latest(const char *directory, const char *id);

/* Whether the directory has a file that is named like a profile. */
bool kept_profiles_exist(const char *directory);

struct profile_history {
	char *latest;
	char *earlier; /* the file before it, or NULL */
	bool is_repeated; /* the latest file had this profile already */
};

/* Writes <stem>.<next number>.json, so that no profile is ever replaced. The caller frees the paths. */
bool kept_profile_save(
	const struct kept_profile *kept, const char *directory, struct profile_history *history, struct error *error);

#endif
