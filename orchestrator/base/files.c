#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot(struct error *error, const char *verb, const char *path)
{
	return error_set(error, "Cannot %s %s: %s.", verb, path, strerror(errno));
}

bool file_read(const char *path, size_t limit, struct buffer *contents, struct error *error)
{
	int file = open(path, O_RDONLY | O_CLOEXEC);
	if (file < 0)
		return cannot(error, "read", path);
	char piece[65536];
	ssize_t length;
	size_t total = 0;
	while ((length = TEMP_FAILURE_RETRY(read(file, piece, sizeof piece))) > 0 && (total += (size_t)length) <= limit)
		buffer_append(contents, piece, (size_t)length);
	if (length < 0)
		cannot(error, "read", path);
	else if (length)
		error_note(error, "%s is larger than the limit of %zu MiB.", path, limit >> 20);
	close(file);
	return length == 0;
}

/* Closes the file in any case. Sets errno. */
static bool write_and_close(int file, const struct buffer *contents)
{
	size_t done = 0;
	ssize_t length = 0;
	while (done < contents->length &&
		(length = TEMP_FAILURE_RETRY(write(file, contents->bytes + done, contents->length - done))) >= 0)
		done += (size_t)length;
	return close(file) == 0 && length >= 0;
}

bool file_write(const char *path, int flags, const struct buffer *contents, struct error *error)
{
	int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
	return (file >= 0 && write_and_close(file, contents)) || cannot(error, "write", path);
}

static bool copy_permissions(int file, const char *from)
{
	struct stat old;
	if (stat(from, &old)) {
		mode_t mask = umask(0);
		umask(mask);
		return fchmod(file, 0666 & ~mask) == 0;
	}
	/* Only root can give a file away, and root in a container must not take the user's files. */
	return (fchown(file, old.st_uid, old.st_gid) == 0 || errno == EPERM || errno == EINVAL) &&
		fchmod(file, old.st_mode & 07777) == 0;
}

bool replacement_prepare(
	struct replacement *replacement, const char *path, const struct buffer *contents, struct error *error)
{
	char *real = realpath(path, NULL);
	*replacement = (struct replacement){.target = real ? real : xstrdup(path)};
	char *aside = xformat("%s.tally-XXXXXX", replacement->target);
	int file = mkostemp(aside, O_CLOEXEC);
	if (file < 0) {
		free(aside);
		return cannot(error, "write", path);
	}
	replacement->aside = aside;
	bool permitted = copy_permissions(file, replacement->target);
	return (write_and_close(file, contents) && permitted) || cannot(error, "write", path);
}

bool replacement_commit(struct replacement *replacement, struct error *error)
{
	if (rename(replacement->aside, replacement->target))
		return cannot(error, "replace", replacement->target);
	free(replacement->aside);
	replacement->aside = NULL;
	return true;
}

void replacement_release(struct replacement *replacement)
{
	if (replacement->aside)
		unlink(replacement->aside);
	free(replacement->aside);
	free(replacement->target);
	*replacement = (struct replacement){0};
}

bool file_replace(const char *path, const struct buffer *contents, struct error *error)
{
	struct replacement replacement;
	bool replaced =
		replacement_prepare(&replacement, path, contents, error) && replacement_commit(&replacement, error);
	replacement_release(&replacement);
	return replaced;
}

bool directory_exists(const char *path)
{
	struct stat status;
	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool directory_make(const char *path, struct error *error)
{
	char *partial = xformat("%s/", path);
	bool made = true;
	for (char *slash = strchr(partial + 1, '/'); made && slash; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		if (mkdir(partial, 0777)) {
			int cause = errno;
			made = directory_exists(partial) ||
				error_set(error, "Cannot create the directory %s: %s.", partial, strerror(cause));
		}
		*slash = '/';
	}
	free(partial);
	return made;
}

void directory_empty(int directory)
{
	int own = openat(directory, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	DIR *listing = own < 0 ? NULL : fdopendir(own);
	if (!listing)
		return;
	for (const struct dirent *entry; (entry = readdir(listing));) {
		const char *name = entry->d_name;
		if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || unlinkat(own, name, 0) == 0 || errno != EISDIR)
			continue;
		fchmodat(own, name, 0700, 0); /* a benchmark may have made it read-only */
		int inner = openat(own, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
		if (inner >= 0) {
			directory_empty(inner);
			close(inner);
		}
		unlinkat(own, name, AT_REMOVEDIR);
	}
	closedir(listing);
}
