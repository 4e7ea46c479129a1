/* Has the kernel kill a group of processes when the orchestrator ends, even by SIGKILL. */
#ifndef PROCESS_LIFELINE_H
#define PROCESS_LIFELINE_H

#include <sys/types.h>

#include "base/error.h"

/* All zero is a closed one. */
struct lifeline {
	bool is_open;
	int ends[2];
};

bool lifeline_open(struct lifeline *lifeline, struct error *error);
void lifeline_tie(const struct lifeline *lifeline, pid_t group);

/* Kills nothing. */
void lifeline_close(struct lifeline *lifeline);

#endif
