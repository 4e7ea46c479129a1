/* Shows on stderr where a load test stands: a line that is drawn again on a terminal, and one for each step in a log.
 */
#ifndef COMMANDS_LOAD_PROGRESS_H
#define COMMANDS_LOAD_PROGRESS_H

#include "load/method.h"
#include "report/progress.h"

struct load_progress {
	const struct load_plan *plan;
	struct progress line;
	size_t route;
	enum load_step step;
	bool shows_reach; /* set it for a line on the round trip to each server, and the rate that this allows */
	const char *reached; /* the origin of the last such line */
};

/* The progress must not move while the observer is in use. */
struct load_observer load_progress_begin(struct load_progress *progress, const struct load_plan *plan);
void load_progress_end(struct load_progress *progress);

#endif
