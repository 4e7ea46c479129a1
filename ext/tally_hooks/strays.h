/*
 * Ends the processes that have left their group, as a daemon does. A subreaper inherits them when their parents end.
 * The servers and the orchestrator share this. It uses no heap, since a server must not.
 */
#ifndef TALLY_STRAYS_H
#define TALLY_STRAYS_H

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* With P_ALL, whether there is any. */
static inline bool strays_is_child(idtype_t kind, pid_t pid)
{
	return waitid(kind, (id_t)pid, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* Returns whether it ended any. Not every kernel has /proc/self/task/N/children, so all processes are tried. */
static inline bool strays_end_generation(void)
{
	struct dirent entries[8];
	bool has_ended_any = false;
	int processes = open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	for (long length; (length = syscall(SYS_getdents64, processes, entries, sizeof entries)) > 0;) {
		for (long at = 0; at < length;) {
			const struct dirent *entry = (const struct dirent *)((const char *)entries + at);
			pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
			if (pid > 0 && strays_is_child(P_PID, pid) && kill(pid, SIGKILL) == 0)
				has_ended_any |= TEMP_FAILURE_RETRY(waitpid(pid, NULL, 0)) == pid;
			at += entry->d_reclen;
		}
	}
	if (processes >= 0)
		close(processes);
	return has_ended_any;
}

/* Kills and reaps every descendant of the calling subreaper. */
static inline void strays_end_all(void)
{
	while (strays_is_child(P_ALL, 0) && strays_end_generation())
		continue;
}

#endif
