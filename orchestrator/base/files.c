#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/strings.h"

static bool cannot(struct error *error, const char *verb, const char *path)
{
	return error_set(error, "Cannot %s %s: %s.", verb, path, strerror(errno));
}

bool file_read(const char *path, size_t limit, struct buffer *contents, struct error *error)
{
	int file = open(path, O_RDONLY | O_CLOEXEC);
	if (file < 0)
		return cannot(error, "read", path);
	/* The size refuses a file unread. A pipe or a device has none, so the bytes are counted too. */
	struct stat status;
	bool fits = fstat(file, &status) || (size_t)status.st_size <= limit;
	char piece[65536];
	ssize_t length = 0;
	for (size_t total = 0; fits && (length = TEMP_FAILURE_RETRY(read(file, piece, sizeof piece))) > 0;) {
		fits = (total += (size_t)length) <= limit;
		buffer_append(contents, piece, fits ? (size_t)length : 0);
	}
	if (length < 0)
		cannot(error, "read", path);
	else if (!fits)
		error_note(error, "%s is larger than the limit of %zu MiB.", path, limit >> 20);
	close(file);
	return fits && length == 0;
}

/* Any handler ends a poll, whatever its flags, and the end of a child is no reason to. */
static bool await_room(int descriptor)
{
	sigset_t child_ended;
	sigemptyset(&child_ended);
	sigaddset(&child_ended, SIGCHLD);
	return ppoll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, NULL, &child_ended) > 0;
}

bool descriptor_write(int descriptor, const struct buffer *contents)
{
	for (size_t done = 0; done < contents->length;) {
		ssize_t length = write(descriptor, contents->bytes + done, contents->length - done);
		if (length >= 0)
			done += (size_t)length;
		else if (errno != EAGAIN || !await_room(descriptor))
			return false;
	}
	return true;
}

bool file_write(const char *path, int flags, const struct buffer *contents, struct error *error)
{
	int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
	if (file < 0)
		return cannot(error, "write", path);
	off_t start = lseek(file, 0, SEEK_END);
	bool written = descriptor_write(file, contents) || cannot(error, "write", path);
	if (!written && flags & O_EXCL)
		unlink(path);
	else if (!written && start >= 0)
		TEMP_FAILURE_RETRY(ftruncate(file, start));
	return (close(file) == 0 || cannot(error, "write", path)) && written;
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

static void remove_entry(int directory, const char *name)
{
	if (unlinkat(directory, name, 0) == 0 || errno != EISDIR)
		return;
	fchmodat(directory, name, 0700, 0); /* a benchmark may have made it read-only */
	int inner = openat(directory, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	if (inner >= 0) {
		directory_empty(inner);
		close(inner);
	}
	unlinkat(directory, name, AT_REMOVEDIR);
}

void directory_remove(const char *path)
{
	remove_entry(AT_FDCWD, path);
}

void directory_empty(int directory)
{
	int own = openat(directory, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	DIR *listing = own < 0 ? NULL : fdopendir(own);
	if (!listing)
		return;
	for (const struct dirent *entry; (entry = readdir(listing));)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			remove_entry(own, entry->d_name);
	closedir(listing);
}

char *program_find(const char *name, const char *search)
{
	struct strings directories = {0};
	strings_split(&directories, search, ':');
	char *found = NULL;
	for (size_t i = 0; !found && i < directories.count; i++) {
		found = path_join(directories.items[i], name);
		if (access(found, X_OK) || directory_exists(found)) {
			free(found);
			found = NULL;
		}
	}
	strings_release(&directories);
	return found;
}
