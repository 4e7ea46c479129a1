/* The two sides of "tally time --against", each in a tree of its own. */
#ifndef COMMANDS_TIME_AGAINST_H
#define COMMANDS_TIME_AGAINST_H

#include "commands/time/suite.h"
#include "compare/timing_verdict.h"
#include "revision/side.h"
#include "timing/rounds.h"

struct timed_side {
	struct stage stage;
	struct timer timer;
	struct side cases;
};

/* Set the suite; the rest starts as zero. It must not move. */
struct time_against {
	struct timed_suite *suite;
	char *name; /* of the older side, for people */
	bool is_copy; /* and not a commit */
	struct timed_side older;
	struct timed_side newer;
	struct timings older_timings; /* the newer ones are the suite's */
};

/* Makes both trees. Release it in any case. */
bool time_against_open(struct time_against *against, struct error *error);

/* Tries each case on both sides, and gives it a heat. */
bool time_against_enter(struct time_against *against, struct rounds *rounds, struct error *error);

/* After the rounds have run. */
void time_against_judge(struct time_against *against, const struct rounds *rounds, struct timing_judge *judge);

void time_against_release(struct time_against *against);

#endif
