/* Preloaded, this makes something happen at the second rename(): the signal RENAME_SIGNAL, or else a failure. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

int rename(const char *from, const char *to)
{
	static int calls;
	const char *signal_number = getenv("RENAME_SIGNAL");
	if (++calls == 2 && !signal_number) {
		errno = EIO;
		return -1;
	}
	if (calls == 2)
		raise(atoi(signal_number));
	return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
