/* Works out how the files must change so that the measured numbers become the expected ones. */
#ifndef ACCEPT_ACCEPT_H
#define ACCEPT_ACCEPT_H

#include "accept/changes.h"
#include "discover/suite_process.h"
#include "model/suite.h"

/* All zero is empty. */
struct acceptance {
	struct changes changes;
	struct buffer summary; /* a line for each case and a closing sentence, escaped for the terminal */
};

/* Fails if the numbers of one of the cases could not be rewritten, so that nobody finds out after counting. */
bool accept_check(const struct cases *cases, struct suite_process *process, struct error *error);

/*
 * Takes the new, slower and faster cases, or with `rewrites_all` every measured one. Writes nothing.
 * A failure leaves the acceptance empty.
 */
bool accept_plan(struct acceptance *acceptance, const struct cases *judged, bool rewrites_all,
	struct suite_process *process, struct error *error);

void acceptance_release(struct acceptance *acceptance);

#endif
