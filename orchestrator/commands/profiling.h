/* Profiles cases that have been counted, without touching their numbers. */
#ifndef COMMANDS_PROFILING_H
#define COMMANDS_PROFILING_H

#include "commands/project.h"

/*
 * Counts the cases again on servers of its own, with Tally's engine, and sets only their `profile`. That stays NULL
 * for a case that fails now. This fails only if it is interrupted or a server cannot start.
 */
bool profiling_run(const struct project *project, const struct configuration *configuration, const struct cases *cases,
	struct error *error);

#endif
