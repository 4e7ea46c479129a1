/*
 * Explains slower cases. To show what grew, and not what is heaviest:
 *
 *   struct cases slower = explain_choose(&project->selected);
 *   ... give each its `earlier_profile` ...
 *   explain_cases(project, &slower, error);
 *   cases_release(&slower);
 *
 * Reports and results then hold the explanations; report/explanations.h has one as text.
 */
#ifndef COMMANDS_EXPLAIN_H
#define COMMANDS_EXPLAIN_H

#include "commands/gate.h"
#include "results/baseline.h"
#include "results/gather.h"

/* The slower ones among judged cases, the worst first and at most MOST_EXPLAINED_CASES. The caller releases the list.
 */
struct cases explain_choose(const struct cases *judged);

/*
 * Profiles those that have no `profile` yet, and replaces each one's `explanation`. It changes no verdict, and fails
 * only if it is interrupted.
 */
bool explain_cases(const struct project *project, const struct cases *slower, struct error *error);

/* All of that for "run", once it has counted. The baseline may be none. */
bool explain_run(const struct gate *gate, struct baseline *baseline, struct error *error);

/* For "compare", which counts nothing: explains anew where the results and --baseline have the profiles for it. */
bool explain_results(const struct gate *gate, const struct gathered *gathered, struct error *error);

#endif
