/*
 * Preloaded, this makes something happen at the second rename(), or at the one that RENAME_CALL names: the signal
 * RENAME_SIGNAL, or else a failure.
 */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

int rename(const char *from, const char *to)
{
	static int calls;
	const char *signal_number = getenv("RENAME_SIGNAL");
	const char *call = getenv("RENAME_CALL");
	int chosen = call ? atoi(call) : 2;
	if (++calls == chosen && !signal_number) {
		errno = EIO;
		return -1;
	}
	if (calls == chosen)
		raise(atoi(signal_number));
	return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
