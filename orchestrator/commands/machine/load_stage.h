/* The load test as a stage of "tally machine". */
#ifndef COMMANDS_MACHINE_LOAD_STAGE_H
#define COMMANDS_MACHINE_LOAD_STAGE_H

#include "commands/load/session.h"
#include "machine/survey.h"

double load_stage_expected_seconds(const struct load_session *session);

/* Fails as a stage of machine/survey.h does. The rating gets the run, without the server's name, if there is one. */
bool load_stage_measure(
	struct survey *survey, struct load_session *session, struct rating *rating, struct error *error);

#endif
