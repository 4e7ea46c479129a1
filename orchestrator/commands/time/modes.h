/* The ways of "tally time" that take their orders from standard input. Each opens the suite. */
#ifndef COMMANDS_TIME_MODES_H
#define COMMANDS_TIME_MODES_H

#include "commands/commands.h"
#include "commands/time/suite.h"

enum exit_code time_serve(struct timed_suite *suite, struct error *error);

/* `time_chosen` times and reports the run's timings. The exit code is that of the last choice. */
enum exit_code time_pick(struct timed_suite *suite, enum exit_code (*time_chosen)(struct timed_suite *, struct error *),
	struct error *error);

#endif
