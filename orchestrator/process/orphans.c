#include "process/orphans.h"

#include <sys/prctl.h>
#include <uv.h>

#include "strays.h"

static bool adopts;

/* After `server & exec tally`, and as a container's first process, there are descendants that are not ours to end. */
void orphans_adopt(void)
{
	adopts = getpid() != 1 && !strays_is_child(P_ALL, 0) && prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
}

static void forget_if_watched(uv_handle_t *handle, void *context)
{
	pid_t *pid = context;
	if (handle->type == UV_PROCESS && uv_is_active(handle) && ((uv_process_t *)handle)->pid == *pid)
		*pid = 0;
}

void orphans_reap(void)
{
	for (pid_t pid = adopts; pid > 0;) {
		siginfo_t ended = {0};
		waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
		pid = ended.si_pid;
		if (pid)
			uv_walk(uv_default_loop(), forget_if_watched, &pid);
		if (pid)
			pid = waitpid(pid, NULL, WNOHANG);
	}
}

void orphans_end(void)
{
	if (adopts)
		strays_end_all();
}
