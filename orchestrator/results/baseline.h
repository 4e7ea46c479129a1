/* What --baseline names: the earlier profiles that slower cases are set against. It has no say in verdicts. */
#ifndef RESULTS_BASELINE_H
#define RESULTS_BASELINE_H

#include "base/error.h"
#include "model/suite.h"

/* All zero is none. */
struct baseline {
	json_t *entries; /* by ID, each with its "profile" if it has one */
	const char *directory; /* with the files of "tally profile", or NULL */
	json_t *environment; /* or NULL */
	char *commit; /* that was counted, if it had no uncommitted changes; else NULL */
};

/* `name` is the environment's, or NULL. The path may lead to a stranger's files, and is NULL for no baseline. */
bool baseline_read(struct baseline *baseline, const char *path, const char *name, struct error *error);

/* Gives the case its `earlier_profile`, if the baseline has a sound one. */
void baseline_fill_case(struct baseline *baseline, struct bench_case *bench_case);

void baseline_release(struct baseline *baseline);

#endif
