#include "revision/package_cache.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"
#include "base/hash.h"
#include "base/path.h"
#include "process/loop.h"
#include "revision/mirror.h"

enum {
	KEPT_SECONDS = 30 * 24 * 60 * 60
};

static const double POLL_SECONDS = 0.05;

/* An entry is a directory, which is what is locked. The packages are in it, under one of these names. */
static const char WHOLE[] = "vendor";
static const char PARTIAL[] = "partial";

/* What it holds is run as code, and others could have written it while the cache had another mode. */
static bool make_private(const char *path, struct error *error)
{
	struct stat status;
	if (lstat(path, &status) == 0 &&
		(!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || status.st_mode & 022))
		directory_remove(path);
	return mkdir(path, 0700) == 0 || (errno == EEXIST && lstat(path, &status) == 0 && status.st_uid == geteuid()) ||
		error_set(error, "Cannot create the directory %s: %s.", path, strerror(errno));
}

static void remove_if_unused(const char *path)
{
	struct stat status;
	int directory = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	if (directory < 0)
		return;
	if (flock(directory, LOCK_EX | LOCK_NB) == 0 && fstat(directory, &status) == 0 &&
		status.st_mtime < time(NULL) - KEPT_SECONDS) {
		/* A kill must not leave a part of the packages under the name of the whole. */
		renameat(directory, WHOLE, directory, PARTIAL);
		directory_remove(path);
	}
	close(directory);
}

static void prune(const char *entries)
{
	DIR *listing = opendir(entries);
	if (!listing)
		return;
	for (const struct dirent *entry; (entry = readdir(listing));) {
		char *path = path_join(entries, entry->d_name);
		if (entry->d_name[0] != '.')
			remove_if_unused(path);
		free(path);
	}
	closedir(listing);
}

/* It may be pruned between being opened and being locked. */
static bool lock(struct cache_entry *entry, const char *directory, struct error *error)
{
	while (make_private(directory, error)) {
		struct stat status;
		entry->lock = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
		bool is_locked = entry->lock >= 0 && flock(entry->lock, LOCK_EX | LOCK_NB) == 0;
		if (is_locked && fstat(entry->lock, &status) == 0 && status.st_nlink)
			return true;
		if (!is_locked && errno != EWOULDBLOCK && errno != ENOENT)
			return error_set(error, "Cannot lock %s: %s.", directory, strerror(errno));
		if (entry->lock >= 0)
			close(entry->lock);
		entry->lock = -1;
		if (!loop_wait(loop_deadline_in(POLL_SECONDS), error))
			break;
	}
	return false;
}

bool cache_entry_open(struct cache_entry *entry, const char *cache, const json_t *key, struct error *error)
{
	char *text = json_dumps(key, JSON_COMPACT | JSON_SORT_KEYS);
	char *entries = path_join(cache, "packages");
	char *directory = xformat("%s/%016" PRIx64, entries, hash_text(HASH_START, text));
	*entry = (struct cache_entry){.path = path_join(directory, WHOLE), .lock = -1};
	if (make_private(entries, error) && lock(entry, directory, error)) {
		futimens(entry->lock, NULL);
		entry->is_filled = directory_exists(entry->path);
		prune(entries);
	}
	free(directory);
	free(entries);
	free(text);
	return !error->message;
}

bool cache_entry_fill(struct cache_entry *entry, const char *directory, struct error *error)
{
	char *around = path_directory(entry->path);
	struct mirror partial = {.path = path_join(around, PARTIAL)};
	json_t *listing = json_object();
	entry->is_filled = listing_scan(listing, &(struct scan){.directory = directory, .listed_as = ""}, error) &&
		mirror_update(&partial, listing, error) &&
		(rename(partial.path, entry->path) == 0 ||
			error_set(error, "Cannot create %s: %s.", entry->path, strerror(errno)));
	directory_remove(partial.path);
	json_decref(listing);
	mirror_release(&partial);
	free(around);
	return entry->is_filled;
}

void cache_entry_close(struct cache_entry *entry)
{
	if (entry->path && entry->lock >= 0)
		close(entry->lock);
	free(entry->path);
	*entry = (struct cache_entry){0};
}
