/*
 * One tree in the workspace that holds one version of the project after another, each with today's benchmarks.
 *
 * All versions get the same path, and not only one of the same length: PHP hashes paths, so their letters move the
 * numbers.
 */
#ifndef REVISION_STAGE_H
#define REVISION_STAGE_H

#include "process/workspace.h"
#include "revision/checkout.h"
#include "revision/dependencies.h"

/* All zero is a closed one. The first three fields may be set before it is opened. An open one must not move. */
struct stage {
	const char *suffix; /* of its directories, where two stages exist at once */
	bool may_lack_repository; /* no commit will be shown */
	bool traces_reach; /* of each case that runs at a commit */

	struct places places;
	struct configuration configuration; /* the user's, with its paths in the tree */
	char *commit; /* that the tree holds, or the directory of a copy; NULL for the working tree */
	json_t *listing; /* what it holds */
	json_t *matches; /* by origin, whether each file of the last commit was as today's: the next need not be read */

	struct layout layout;
	struct working_tree today;
	struct checkout checkout;
	struct dependencies dependencies;
	struct mirror mirror;
	char *working_directory;
	char *temporary_directory; /* what one side compiles into it would pass for the next one's */
	bool preloads; /* so a server holds the code of one version */
};

/* Finds the repository, and makes an empty tree in which servers can start. Release the stage in any case. */
bool stage_open(struct stage *stage, const struct configuration *configuration, const struct workspace *workspace,
	struct error *error);

/* Takes stock of the working tree. It comes before the first stage_show(). */
bool stage_survey(struct stage *stage, const struct configuration *configuration, const struct suite *suite,
	const struct installation *installation, struct error *error);

/*
 * Makes the tree hold a commit, given by its hash, or the working tree for NULL. What cases wrote there is gone.
 * Show the oldest version first: what its autoloader needs is then done for the later ones too.
 */
bool stage_show(struct stage *stage, const char *commit, struct error *error);

/* The same for another copy of the project, given by its real path. */
bool stage_show_copy(struct stage *stage, const char *directory, struct error *error);

/* Whether a file, given relative to the root, is today's on every side. */
bool stage_is_always_todays(const struct stage *stage, const char *path);

void stage_release(struct stage *stage);

#endif
