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
#include "base/replacement.h"
#include "base/variable.h"
#include "process/orphans.h"

enum {
	NAME_COUNT = 1000,
	SWEPT_AHEAD = 16,
	JOIN_ATTEMPTS = 10,
	PROBE_BYTES = 65536
};

static const char COMMON_NAME[] = "scratch";

static struct workspace *opened;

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

/* Sets errno. */
static bool lock_if_private(int directory, int kind)
{
	struct stat status;
	errno = EPERM;
	if (fstat(directory, &status) || status.st_uid != geteuid() || status.st_mode & 077 || flock(directory, kind))
		return false;
	/* Its last holder may have removed it meanwhile. */
	errno = ENOENT;
	return fstat(directory, &status) == 0 && status.st_nlink;
}

/* Takes the path, and sets errno. Fails for a directory that cannot be locked or that someone else could have written.
 */
static bool lock(struct workspace *workspace, char *path, int kind)
{
	int directory = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	if (directory >= 0 && lock_if_private(directory, kind)) {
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
	replacements_clear_listed(workspace->path);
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
	bool may_go_on = true;
	for (int number = 0; may_go_on && !workspace->path && number < NAME_COUNT; number++) {
		char *path = name_of(parent, number);
		bool is_made = mkdir(path, 0700) == 0;
		may_go_on = is_made || errno == EEXIST;
		if (may_go_on && hold(workspace, xstrdup(path))) {
			sweep(parent, number + 1);
		} else if (is_made && errno != EWOULDBLOCK && errno != ENOENT) {
			/* No other command was quicker, so the next name would fare no better. */
			may_go_on = false;
			rmdir(path);
		}
		free(path);
	}
	return workspace->path;
}

/* Whoever can rename a directory, or one around it, can put ini files of their own in the workspace's place. */
static bool is_safe(const char *directory)
{
	struct stat top, status;
	char *path = xstrdup(directory);
	bool safe = stat("/", &top) == 0;
	do {
		safe = safe && stat(path, &status) == 0 &&
			(status.st_uid == top.st_uid || !status.st_uid || status.st_uid == geteuid());
		/* Many systems give each user a group with the same number. */
		mode_t others_write = safe && status.st_gid == geteuid() ? S_IWOTH : S_IWOTH | S_IWGRP;
		safe = safe && (!(status.st_mode & others_write) || status.st_mode & S_ISVTX);
	} while (safe && path_climb(&path));
	free(path);
	return safe;
}

/* Runs when memory is exhausted, and what it then cannot do is left for the next command. */
static void abandon(void)
{
	orphans_end();
	if (opened) {
		replacements_clear_listed(opened->path);
		directory_empty(opened->lock);
		rmdir(opened->path);
	}
}

bool workspace_open(struct workspace *workspace, const char *fallback, struct error *error)
{
	const char *chosen = variable_value("TMPDIR");
	const char *parent = chosen ? chosen : "/tmp";
	char *real = realpath(parent, NULL);
	bool is_shared = real && !is_safe(real);
	*workspace = (struct workspace){0};
	if (is_shared && !fallback)
		error_note(error, "Other users could replace what Tally keeps in %s. Set TMPDIR to another place.",
			parent);
	else if (!real || !hold_first_free(workspace, is_shared ? fallback : real))
		error_note(error, "Cannot create a temporary directory in %s: %s. Set TMPDIR to another place.",
			is_shared ? fallback : parent, strerror(errno));
	free(real);
	if (!workspace->path)
		return false;
	opened = workspace;
	at_quick_exit(abandon);
	replacements_list_in(workspace->path);
	return true;
}

bool workspace_has_room(const struct workspace *workspace, struct error *error)
{
	struct buffer filling = {0};
	buffer_repeat(&filling, ' ', PROBE_BYTES);
	int file = openat(workspace->lock, "probe", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
	bool has_room = (file >= 0 && descriptor_write(file, &filling)) ||
		error_set(error,
			"Cannot write in the temporary directory %s: %s. Make room, or set TMPDIR to another place.",
			workspace->path, strerror(errno));
	if (file >= 0)
		close(file);
	unlinkat(workspace->lock, "probe", 0);
	buffer_release(&filling);
	return has_room;
}

void workspace_close(struct workspace *workspace)
{
	if (!workspace->path)
		return;
	if (workspace == opened) {
		opened = NULL;
		replacements_list_in(NULL);
	}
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
