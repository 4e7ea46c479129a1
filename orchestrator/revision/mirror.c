#include "revision/mirror.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <inttypes.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/files.h"
#include "base/path.h"
#include "process/loop.h"

enum {
	LARGEST_PIECE = 1 << 30
};

static json_t *record_of(const struct stat *status, const char *origin)
{
	char *text = xformat("%016" PRIx64 "%s", file_stamp(status), origin);
	json_t *record = json_string_nocheck(text);
	free(text);
	return record;
}

/* NULL unless the entry is as the origin would make it. A directory's record is `true`. */
static json_t *record_if_intact(const struct mirror *mirror, const FTSENT *entry, const char *path, const char *origin)
{
	if (!origin || entry->fts_info == FTS_NS)
		return NULL;
	if (*origin == ORIGIN_DIRECTORY)
		return entry->fts_info == FTS_D && (entry->fts_statp->st_mode & S_IRWXU) == S_IRWXU ? json_true()
												    : NULL;
	json_t *record = record_of(entry->fts_statp, origin);
	if (json_equal(record, json_object_get(mirror->made, path)))
		return record;
	json_decref(record);
	return NULL;
}

static bool remove_others(struct mirror *mirror, const json_t *listing, struct error *error)
{
	FTS *tree = fts_open((char *[]){mirror->path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
	if (!tree)
		return error_set(error, "Cannot read %s: %s.", mirror->path, strerror(errno));
	json_t *kept = json_object();
	for (FTSENT *entry; (entry = fts_read(tree));) {
		if (entry->fts_level == FTS_ROOTLEVEL || entry->fts_info == FTS_DP)
			continue;
		const char *path = path_within(entry->fts_path, mirror->path);
		json_t *record = record_if_intact(mirror, entry, path, listing_origin(listing, path));
		if (record) {
			json_object_set_new_nocheck(kept, path, record);
		} else {
			fts_set(tree, entry, FTS_SKIP);
			directory_remove(entry->fts_path);
		}
	}
	fts_close(tree);
	json_decref(mirror->made);
	mirror->made = kept;
	return true;
}

/* The time stays, since caches that compare it with their own would otherwise be stale on one side only. Sets errno. */
static bool copy_file(int source, int top, const char *path)
{
	struct stat status;
	if (fstat(source, &status))
		return false;
	int copy = openat(top, path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, (status.st_mode & 0777) | S_IRUSR);
	if (copy < 0)
		return false;
	ssize_t sent = 1;
	for (off_t left = status.st_size; left > 0 && sent > 0; left -= sent)
		sent = TEMP_FAILURE_RETRY(sendfile(copy, source, NULL, LARGEST_PIECE));
	bool copied = sent >= 0 && futimens(copy, (struct timespec[]){status.st_atim, status.st_mtim}) == 0;
	return close(copy) == 0 && copied;
}

/* A file that is unreadable, or gone, is just that through a link. Sets errno. */
static bool make(int top, const char *path, const char *origin)
{
	if (*origin == ORIGIN_DIRECTORY)
		return mkdirat(top, path, 0777) == 0;
	int source = *origin == ORIGIN_FILE ? open(origin_path(origin), O_RDONLY | O_CLOEXEC) : -1;
	if (source < 0)
		return (*origin == ORIGIN_LINK || errno == EACCES || errno == ENOENT) &&
			symlinkat(origin_path(origin), top, path) == 0;
	bool made = copy_file(source, top, path);
	close(source);
	return made;
}

/* Below a link, a file would be written wherever that leads. */
static bool lies_in_directory(const struct mirror *mirror, const char *path)
{
	const char *slash = strrchr(path, '/');
	char *parent = xformat("%.*s", slash ? (int)(slash - path) : 0, path);
	bool lies = !slash || json_is_true(json_object_get(mirror->made, parent));
	free(parent);
	return lies;
}

static bool add(struct mirror *mirror, int top, const char *path, const char *origin, struct error *error)
{
	struct stat status;
	if (!make(top, path, origin) || fstatat(top, path, &status, AT_SYMLINK_NOFOLLOW))
		return error_set(error, "Cannot copy %s to %s: %s.%s", path, mirror->path, strerror(errno),
			errno == ENOSPC || errno == EDQUOT ? " Make room, or set TMPDIR to another place." : "");
	json_object_set_new_nocheck(
		mirror->made, path, *origin == ORIGIN_DIRECTORY ? json_true() : record_of(&status, origin));
	return true;
}

bool mirror_update(struct mirror *mirror, json_t *listing, struct error *error)
{
	if (!directory_make(mirror->path, error) || !remove_others(mirror, listing, error))
		return false;
	int top = open(mirror->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (top < 0)
		return error_set(error, "Cannot open %s: %s.", mirror->path, strerror(errno));
	const char *path;
	json_t *origin;
	json_object_foreach (listing, path, origin)
		if (!json_object_get(mirror->made, path) && lies_in_directory(mirror, path) &&
			!(loop_may_go_on(error) && add(mirror, top, path, json_string_value(origin), error)))
			break;
	close(top);
	return !error->message;
}

void mirror_release(struct mirror *mirror)
{
	free(mirror->path);
	json_decref(mirror->made);
	*mirror = (struct mirror){0};
}
