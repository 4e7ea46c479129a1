/* Asks the tolerance policies, which are PHP objects. */
#ifndef COMPARE_TOLERANCE_H
#define COMPARE_TOLERANCE_H

#include "discover/suite_process.h"
#include "model/suite.h"

/* Sets `allowed` for each case that has numbers to compare, with one request at most. */
bool tolerance_ask(const struct cases *cases, struct suite_process *process, struct error *error);

#endif
