/* Timing cases in a stage. */
#ifndef COMMANDS_TIME_SIDE_H
#define COMMANDS_TIME_SIDE_H

#include "revision/side.h"
#include "timing/sampler.h"

/* Tries cases at a commit. Noting which files a case uses takes time, so only its server does that. */
struct examiner {
	struct timer timer;
	struct novelty novelty;
};

/* It finds the number of calls and what the side cannot run, and fills the side's caches. Its sample does not count. */
bool timing_try(struct timer *timer, struct timing *timing, unsigned passes, struct error *error);

/* Takes the stage's timer once that is configured. */
void examiner_start(struct examiner *examiner, const struct timer *timer, const struct stage *stage);

/* timing_try(), and then side_case_examine(). The failure stays with the timing. */
bool examiner_try(struct examiner *examiner, struct side_case *side_case, struct timing *timing, unsigned passes,
	struct error *error);

void examiner_release(struct examiner *examiner);

#endif
