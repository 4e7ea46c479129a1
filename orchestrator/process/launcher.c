#include "process/launcher.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

void launcher_follow(void)
{
	const char *launcher = getenv("TALLY_LAUNCHER");
	if (!launcher || !*launcher)
		return;
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	/* It may have died before that. */
	if (getppid() != strtol(launcher, NULL, 10))
		raise(SIGTERM);
}
