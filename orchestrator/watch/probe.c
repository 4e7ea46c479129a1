#include "watch/probe.h"

#include <dirent.h>
#include <fts.h>
#include <glob.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <time.h>

#include "base/files.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/text.h"
#include "discover/find.h"

/* Of a larger file, every write counts as a change. */
enum {
	LARGEST_READ = 16 << 20
};

/* Two writes this close can leave one status: some file systems keep only every second second. */
static const int64_t COARSEST_TICK = 2000000000;

static int64_t nanoseconds_of(struct timespec time)
{
	return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

int64_t probe_clock(void)
{
	struct timespec now;
	clock_gettime(CLOCK_REALTIME_COARSE, &now);
	return nanoseconds_of(now);
}

static uint64_t hash_status(uint64_t hash, const struct stat *status)
{
	hash = hash_bytes(hash, &status->st_dev, sizeof status->st_dev);
	hash = hash_bytes(hash, &status->st_ino, sizeof status->st_ino);
	hash = hash_bytes(hash, &status->st_size, sizeof status->st_size);
	return hash_bytes(hash, &status->st_ctim, sizeof status->st_ctim);
}

static void note_time(struct probe *probe, const struct stat *status)
{
	probe->changed_at = MAX(probe->changed_at, nanoseconds_of(status->st_ctim));
}

/* Takes the path. Where the directory is missing, its coming shows in the nearest one above. */
static void add_directory(struct probe *probe, char *path)
{
	struct stat status = {0};
	while ((stat(path, &status) || !S_ISDIR(status.st_mode)) && path_climb(&path))
		continue;
	note_time(probe, &status);
	strings_take(&probe->directories, path);
}

static void probe_plain_file(struct probe *probe, const char *path, const struct stat *status)
{
	struct buffer text = {0};
	struct error ignored = {0};
	struct stat link = {0};
	char *real = path_resolve(path);
	lstat(path, &link);
	note_time(probe, status);
	note_time(probe, &link);
	probe->status = hash_status(HASH_START, status);
	probe->is_empty = !status->st_size;
	/* The same text in another place has another __DIR__. */
	probe->contents = status->st_size <= LARGEST_READ && file_read(path, LARGEST_READ, &text, &ignored)
		? hash_bytes(hash_text(HASH_START, real), text.bytes, text.length)
		: probe->status;
	strings_take(&probe->directories, path_directory(path));
	strings_take(&probe->directories, path_directory(real));
	free(real);
	error_release(&ignored);
	buffer_release(&text);
}

static void probe_file(struct probe *probe, const char *path)
{
	struct stat status;
	probe->is_missing = stat(path, &status) != 0;
	if (!probe->is_missing && S_ISREG(status.st_mode)) {
		probe_plain_file(probe, path, &status);
		return;
	}
	probe->contents = probe->is_missing ? 0 : status.st_mode & S_IFMT;
	add_directory(probe, path_directory(path));
}

static void probe_listing(struct probe *probe, const char *path)
{
	DIR *listing = opendir(path);
	/* A sum, since the order means nothing. */
	for (const struct dirent *entry; listing && (entry = readdir(listing));)
		probe->contents += hash_text(HASH_START, entry->d_name);
	if (listing)
		closedir(listing);
	add_directory(probe, xstrdup(path));
}

static void probe_match(struct probe *probe, const char *pattern)
{
	glob_t found = {0};
	glob(pattern, GLOB_BRACE | GLOB_NOSORT, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++)
		probe->contents += hash_text(HASH_START, found.gl_pathv[i]);
	globfree(&found);
	add_directory(probe, path_directory(pattern));
}

static void probe_search(struct probe *probe, const char *path, enum find_names names)
{
	struct strings files = {0};
	struct error error = {0};
	find_benchmark_files(path, NULL, names, &files, &error);
	probe->contents = hash_text(HASH_START, error.message ? error.message : "");
	for (size_t i = 0; i < files.count; i++)
		probe->contents += hash_text(HASH_START, files.items[i]);
	add_directory(probe, xstrdup(path));
	error_release(&error);
	strings_release(&files);
}

static void probe_benchmarks(struct probe *probe, const char *path)
{
	probe_search(probe, path, FIND_BENCH_FILES);
}

static void probe_php_files(struct probe *probe, const char *path)
{
	probe_search(probe, path, FIND_PHP_FILES);
}

static bool is_passed_over(const FTSENT *entry)
{
	const char *name = entry->fts_name;
	return entry->fts_level != FTS_ROOTLEVEL &&
		(name[0] == '.' || strcmp(name, "vendor") == 0 || strcmp(name, "node_modules") == 0);
}

static void probe_tree(struct probe *probe, const char *path)
{
	FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT, NULL);
	for (FTSENT *entry; tree && (entry = fts_read(tree));) {
		struct stat status;
		if (is_passed_over(entry)) {
			fts_set(tree, entry, FTS_SKIP);
		} else if (entry->fts_info == FTS_D) {
			strings_add(&probe->directories, entry->fts_path);
		} else if (text_ends_with(entry->fts_name, ".php") && stat(entry->fts_path, &status) == 0) {
			probe->contents += hash_status(hash_text(HASH_START, entry->fts_path), &status);
			note_time(probe, &status);
		}
	}
	if (tree)
		fts_close(tree);
}

static bool still_holds(const struct probe *probe, const char *path)
{
	struct stat status;
	return probe->status && llabs(probe->taken_at - probe->changed_at) > COARSEST_TICK &&
		stat(path, &status) == 0 && hash_status(HASH_START, &status) == probe->status;
}

void probe_take(struct probe *probe, enum probe_kind kind, const char *path)
{
	static void (*const takers[])(struct probe *, const char *) = {
		[PROBE_FILE] = probe_file,
		[PROBE_LISTING] = probe_listing,
		[PROBE_MATCH] = probe_match,
		[PROBE_BENCHMARKS] = probe_benchmarks,
		[PROBE_PHP_FILES] = probe_php_files,
		[PROBE_TREE] = probe_tree,
	};
	if (still_holds(probe, path))
		return;
	probe_release(probe);
	probe->taken_at = probe_clock();
	takers[kind](probe, path);
}

void probe_release(struct probe *probe)
{
	strings_release(&probe->directories);
	*probe = (struct probe){0};
}
