/*
 * A workspace has the first free one of a row of fixed names, and is held by a lock. What is not
 * locked is left from a command that was killed.
 */
#include "process/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/path.h"

enum {
	NAME_COUNT = 1000,
	SWEPT_AHEAD = 16,
	JOIN_ATTEMPTS = 10
};

static const char COMMON_NAME[] = "scratch";

static char *path_in(const char *parent, const char *name)
{
	return xformat("%s/tally-%u-%s", strcmp(parent, "/") == 0 ? "" : parent, (unsigned)geteuid(), name);
}

static char *name_of(const char *parent, int number)
{
	char name[16];
	snprintf(name, sizeof name, "%03d", number);
	return path_in(parent, name);
}

/* Takes the path. Fails for a directory that cannot be locked or that someone else could have written. */
static bool lock(struct workspace *workspace, char *path, int kind)
{
	struct stat status;
	int directory = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	if (directory >= 0 && fstat(directory, &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & 077) &&
		flock(directory, kind) == 0 && fstat(directory, &status) == 0 && status.st_nlink) {
		*workspace = (struct workspace){path, directory};
		return true;
	}
	if (directory >= 0)
		close(directory);
	free(path);
	return false;
}

static bool hold(struct workspace *workspace, char *path)
{
	if (!lock(workspace, path, LOCK_EX | LOCK_NB))
		return false;
	directory_empty(workspace->lock);
	return true;
}

/* Takes the path. */
static void remove_if_abandoned(char *path)
{
	struct workspace abandoned;
	if (hold(&abandoned, path))
		workspace_close(&abandoned);
}

static void sweep(const char *parent, int first)
{
	for (int number = first; number < first + SWEPT_AHEAD; number++)
		remove_if_abandoned(name_of(parent, number));
	remove_if_abandoned(path_in(parent, COMMON_NAME));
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

bool workspace_join_common(struct workspace *common, const struct workspace *own)
{
	char *parent = path_directory(own->path);
	*common = (struct workspace){0};
	/* Its last user may remove it between any two of these steps. */
	for (int attempt = 0; attempt < JOIN_ATTEMPTS && !common->path; attempt++) {
		char *path = path_in(parent, COMMON_NAME);
		mkdir(path, 0700);
		lock(common, path, LOCK_SH);
	}
	free(parent);
	return common->path;
}

void workspace_leave_common(struct workspace *common)
{
	if (!common->path)
		return;
	close(common->lock);
	remove_if_abandoned(common->path);
	*common = (struct workspace){0};
}
