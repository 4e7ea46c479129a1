/*
 * A lifeline is a pipe of which the orchestrator holds both ends. When one is closed, the kernel signals the owner of
 * the other: see O_ASYNC and F_SETSIG in fcntl(2). Unlike PR_SET_PDEATHSIG, this reaches a whole group.
 */
#include "process/lifeline.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

bool lifeline_open(struct lifeline *lifeline, struct error *error)
{
	lifeline->is_open = pipe2(lifeline->ends, O_CLOEXEC) == 0;
	return lifeline->is_open || error_set(error, "Cannot create a pipe: %s.", strerror(errno));
}

void lifeline_tie(const struct lifeline *lifeline, pid_t group)
{
	for (size_t i = 0; i < COUNT_OF(lifeline->ends); i++) {
		fcntl(lifeline->ends[i], F_SETOWN, -group);
		fcntl(lifeline->ends[i], F_SETSIG, SIGKILL);
		fcntl(lifeline->ends[i], F_SETFL, O_ASYNC);
	}
}

void lifeline_close(struct lifeline *lifeline)
{
	if (!lifeline->is_open)
		return;
	fcntl(lifeline->ends[1], F_SETFL, 0);
	close(lifeline->ends[0]);
	close(lifeline->ends[1]);
	lifeline->is_open = false;
}
