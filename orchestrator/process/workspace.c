/*
 * A workspace has the first free one of a row of fixed names, and is held by a lock. A random name
 * would hash differently in PHP's tables from run to run, and so move the numbers of a case that
 * uses its scratch directory.
 */
#include "process/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"

enum {
	NAME_COUNT = 1000,
	SWEPT_AHEAD = 16
};

static char *name_of(const char *parent, int number)
{
	return xformat("%s/tally-%u-%03d", strcmp(parent, "/") == 0 ? "" : parent, (unsigned)geteuid(), number);
}

/* Takes the path. Fails for a directory that is in use or that someone else could have written. */
static bool hold(struct workspace *workspace, char *path)
{
	struct stat status;
	int directory = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	if (directory >= 0 && flock(directory, LOCK_EX | LOCK_NB) == 0 && fstat(directory, &status) == 0 &&
		status.st_nlink && status.st_uid == geteuid() && !(status.st_mode & 077)) {
		directory_empty(directory);
		*workspace = (struct workspace){path, directory};
		return true;
	}
	if (directory >= 0)
		close(directory);
	free(path);
	return false;
}

static void sweep(const char *parent, int first)
{
	for (int number = first; number < first + SWEPT_AHEAD; number++) {
		struct workspace abandoned;
		if (hold(&abandoned, name_of(parent, number)))
			workspace_close(&abandoned);
	}
}

/* Sets errno. */
static bool hold_first_free(struct workspace *workspace, const char *parent)
{
	for (int number = 0; number < NAME_COUNT; number++) {
		char *path = name_of(parent, number);
		if (mkdir(path, 0700) && errno != EEXIST) {
			free(path);
			return false;
		}
		if (hold(workspace, path)) {
			sweep(parent, number + 1);
			return true;
		}
	}
	return false;
}

bool workspace_open(struct workspace *workspace, struct error *error)
{
	const char *chosen = getenv("TMPDIR");
	const char *parent = chosen && *chosen ? chosen : "/tmp";
	char *real = realpath(parent, NULL);
	*workspace = (struct workspace){0};
	if (!real || !hold_first_free(workspace, real))
		error_note(error, "Cannot create a temporary directory in %s: %s. Set TMPDIR to another place.", parent,
			strerror(errno));
	free(real);
	return workspace->path;
}

void workspace_close(struct workspace *workspace)
{
	if (!workspace->path)
		return;
	directory_empty(workspace->lock);
	rmdir(workspace->path);
	close(workspace->lock);
	free(workspace->path);
	*workspace = (struct workspace){0};
}
