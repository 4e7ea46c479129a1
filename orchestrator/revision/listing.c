#include "revision/listing.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <inttypes.h>
#include <limits.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/path.h"

enum {
	STAMP_DIGITS = 16,
	PIECE_BYTES = 32768
};

static const char DIRECTORY[] = "d";
static const char EMPTY_DIRECTORY[] = "d empty";

const char *listing_origin(const json_t *listing, const char *path)
{
	return json_string_value(json_object_get(listing, path));
}

const char *origin_path(const char *origin)
{
	return origin + 1 + (*origin == ORIGIN_FILE ? STAMP_DIGITS : 0);
}

bool origin_is_empty_directory(const char *origin)
{
	return strcmp(origin, EMPTY_DIRECTORY) == 0;
}

static bool have_same_bytes(int first, int second)
{
	struct stat status[2];
	if (fstat(first, &status[0]) || fstat(second, &status[1]) || status[0].st_size != status[1].st_size)
		return false;
	char pieces[2][PIECE_BYTES];
	ssize_t length;
	while ((length = read(first, pieces[0], PIECE_BYTES)) > 0)
		if (read(second, pieces[1], PIECE_BYTES) != length || memcmp(pieces[0], pieces[1], (size_t)length) != 0)
			return false;
	return !length;
}

bool origins_match(const char *first, const char *second)
{
	if (!first || !second || *first != *second)
		return false;
	if (*first == ORIGIN_DIRECTORY || strcmp(first, second) == 0)
		return true;
	if (*first == ORIGIN_LINK)
		return false;
	int files[] = {open(origin_path(first), O_RDONLY | O_CLOEXEC), open(origin_path(second), O_RDONLY | O_CLOEXEC)};
	bool match = files[0] >= 0 && files[1] >= 0 && have_same_bytes(files[0], files[1]);
	for (size_t i = 0; i < COUNT_OF(files); i++)
		if (files[i] >= 0)
			close(files[i]);
	return match;
}

/* Makes the path its parent's, which is "" at the top. */
static bool climb(char *path)
{
	if (!*path)
		return false;
	char *slash = strrchr(path, '/');
	*(slash ? slash : path) = '\0';
	return true;
}

void listing_put(json_t *listing, const char *path, const char *origin)
{
	char *parent = xstrdup(path);
	if (climb(parent) && *parent)
		listing_put_directory(listing, parent);
	free(parent);
	if (*path)
		json_object_set_new_nocheck(listing, path, json_string_nocheck(origin));
}

void listing_put_directory(json_t *listing, const char *path)
{
	const char *origin = listing_origin(listing, path);
	if (!origin || strcmp(origin, DIRECTORY) != 0)
		listing_put(listing, path, DIRECTORY);
}

void listing_put_link(json_t *listing, const char *path, const char *target)
{
	char *origin = xformat("%c%s", ORIGIN_LINK, target);
	listing_put(listing, path, origin);
	free(origin);
}

const json_t *paths_nearest(const json_t *paths, const char *path)
{
	char *around = xstrdup(path);
	const json_t *value;
	while (!(value = json_object_get(paths, around)) && climb(around))
		continue;
	free(around);
	return value;
}

bool listing_has_room(const json_t *listing, const char *path)
{
	const char *nearest = json_string_value(paths_nearest(listing, path));
	return !listing_origin(listing, path) && (!nearest || *nearest == ORIGIN_DIRECTORY);
}

char *paths_join(const char *directory, const char *name)
{
	return xformat("%s%s%s", directory, *directory && *name ? "/" : "", name);
}

uint64_t file_stamp(const struct stat *status)
{
	const int64_t facts[] = {(int64_t)status->st_ino, status->st_size, status->st_mode, status->st_mtim.tv_sec,
		status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
	uint64_t stamp = HASH_START;
	for (size_t i = 0; i < COUNT_OF(facts); i++)
		stamp = (stamp ^ (uint64_t)facts[i]) * UINT64_C(0x9e3779b97f4a7c15) + (stamp >> 32);
	return stamp;
}

static void add_link(json_t *listing, const struct scan *scan, const char *path, const char *link)
{
	char target[PATH_MAX] = "";
	if (readlink(link, target, sizeof target - 1) < 0)
		return;
	char *redirected = scan->redirect ? scan->redirect(path, target, scan->context) : NULL;
	listing_put_link(listing, path, redirected ? redirected : target);
	free(redirected);
}

static void add_file(json_t *listing, const char *path, const FTSENT *entry)
{
	char *origin = xformat("%c%016" PRIx64 "%s", ORIGIN_FILE, file_stamp(entry->fts_statp), entry->fts_path);
	listing_put(listing, path, origin);
	free(origin);
}

/* Returns whether to look inside. What cannot be copied, like a socket, behaves as ever through a link. */
static bool add_entry(json_t *listing, const struct scan *scan, const FTSENT *entry, struct error *error)
{
	char *path = paths_join(scan->listed_as, path_within(entry->fts_path, scan->directory));
	enum choice choice = CHOOSE_COPY;
	if (strcmp(entry->fts_name, ".git") == 0 || entry->fts_info == FTS_NS)
		choice = CHOOSE_NOTHING;
	else if (scan->choose)
		choice = scan->choose(path, entry->fts_statp, scan->context, error);
	bool enters = choice == CHOOSE_COPY && entry->fts_info == FTS_D;
	if (enters)
		listing_put(listing, path, EMPTY_DIRECTORY);
	else if (choice == CHOOSE_COPY && entry->fts_info == FTS_F)
		add_file(listing, path, entry);
	else if (choice == CHOOSE_COPY && entry->fts_info == FTS_SL)
		add_link(listing, scan, path, entry->fts_path);
	else if (choice != CHOOSE_NOTHING)
		listing_put_link(listing, path, entry->fts_path);
	free(path);
	return enters;
}

bool listing_scan(json_t *listing, const struct scan *scan, struct error *error)
{
	FTS *tree = fts_open((char *[]){(char *)scan->directory, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
	if (!tree)
		return error_set(error, "Cannot read %s: %s.", scan->directory, strerror(errno));
	listing_put_directory(listing, scan->listed_as);
	for (FTSENT *entry; !error->message && (entry = fts_read(tree));) {
		if (entry->fts_level == FTS_ROOTLEVEL && entry->fts_errno)
			error_note(error, "Cannot read %s: %s.", scan->directory, strerror(entry->fts_errno));
		else if (entry->fts_level != FTS_ROOTLEVEL && entry->fts_info != FTS_DP &&
			!add_entry(listing, scan, entry, error))
			fts_set(tree, entry, FTS_SKIP);
		if (json_object_size(listing) > MOST_LISTED)
			error_note(error, "%s has more files than the limit of %d for comparing with a commit.",
				scan->directory, MOST_LISTED);
	}
	fts_close(tree);
	return !error->message;
}
