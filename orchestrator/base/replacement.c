#include "base/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/path.h"

static const char LIST_NAME[] = "written-aside";
static const char ASIDE_PREFIX[] = ".tally-";

static char *list_path;

void replacements_list_in(const char *directory)
{
	free(list_path);
	list_path = directory ? path_join(directory, LIST_NAME) : NULL;
}

/* A full temporary directory is no reason to lose the results of a run, so this may fail. */
static void add_to_list(char *aside)
{
	struct error ignored = {0};
	if (list_path)
		file_write(list_path, O_APPEND, &(struct buffer){aside, strlen(aside) + 1, 0}, &ignored);
	error_release(&ignored);
}

void replacements_clear_listed(const char *directory)
{
	struct buffer list = {0};
	struct error ignored = {0};
	char *path = path_join(directory, LIST_NAME);
	file_read(path, SIZE_MAX, &list, &ignored);
	for (size_t at = 0; at < list.length; at += strlen(list.bytes + at) + 1)
		if (strncmp(basename(list.bytes + at), ASIDE_PREFIX, strlen(ASIDE_PREFIX)) == 0)
			unlink(list.bytes + at);
	free(path);
	error_release(&ignored);
	buffer_release(&list);
}

/* mkstemp() would tell the name only once the file exists, which is too late for the list. */
static char *name_beside(const char *target)
{
	uint64_t random = (uint64_t)getpid();
	TEMP_FAILURE_RETRY(getrandom(&random, sizeof random, 0));
	char *directory = path_directory(target);
	char *name = xformat("%s/%s%016" PRIx64, directory, ASIDE_PREFIX, random);
	free(directory);
	return name;
}

/* Only root can give a file away, and root in a container must not take the user's files. */
static bool copy_permissions(int file, const struct stat *old)
{
	return (fchown(file, old->st_uid, old->st_gid) == 0 || errno == EPERM || errno == EINVAL) &&
		fchmod(file, old->st_mode & 07777) == 0;
}

bool replacement_prepare(
	struct replacement *replacement, const char *path, const struct buffer *contents, struct error *error)
{
	*replacement = (struct replacement){.target = path_resolve(path)};
	struct stat old;
	bool exists = stat(replacement->target, &old) == 0;
	if (exists && !S_ISREG(old.st_mode))
		return error_set(error, "Cannot replace %s: it is not a plain file.", path);
	char *aside = name_beside(replacement->target);
	add_to_list(aside);
	int file = open(aside, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
	bool written = file >= 0 && (!exists || copy_permissions(file, &old)) && descriptor_write(file, contents);
	written = file >= 0 && close(file) == 0 && written;
	if (!written)
		error_note(error, "Cannot write %s: %s.", path, strerror(errno));
	if (file >= 0)
		replacement->aside = aside;
	else
		free(aside);
	return written;
}

bool replacement_commit(struct replacement *replacement, struct error *error)
{
	if (rename(replacement->aside, replacement->target))
		return error_set(error, "Cannot replace %s: %s.", replacement->target, strerror(errno));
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
