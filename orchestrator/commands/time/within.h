/* "tally time --compare-within": the cases that are compared with each other take turns. */
#ifndef COMMANDS_TIME_WITHIN_H
#define COMMANDS_TIME_WITHIN_H

#include "commands/time/suite.h"
#include "compare/timing_verdict.h"
#include "timing/rounds.h"

/* Times all of the suite's cases, and adds the pairs to the judge. */
bool time_within(struct timed_suite *suite, struct rounds *rounds, struct timing_judge *judge, struct error *error);

#endif
