#include "discover/find.h"

#include <errno.h>
#include <fts.h>
#include <jansson.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "base/text.h"

static bool is_other_peoples(const FTSENT *directory)
{
	if (directory->fts_level == FTS_ROOTLEVEL)
		return false;
	char *marker = path_join(directory->fts_path, "composer/autoload_real.php");
	bool is_vendor = strcmp(directory->fts_name, "vendor") == 0 || access(marker, F_OK) == 0;
	free(marker);
	return is_vendor || directory->fts_name[0] == '.' || strcmp(directory->fts_name, "node_modules") == 0;
}

/* Links can lead into one directory in very many ways without forming a loop. */
static bool was_entered(json_t *entered, const FTSENT *directory)
{
	char *key =
		xformat("%ju:%ju", (uintmax_t)directory->fts_statp->st_dev, (uintmax_t)directory->fts_statp->st_ino);
	bool was = json_object_get(entered, key);
	json_object_set_new(entered, key, json_true());
	free(key);
	return was;
}

/* Editors keep lock files like .#SortBench.php, and macOS leaves ._SortBench.php in archives. */
static bool is_benchmark_name(const char *name, enum find_names names)
{
	return name[0] != '.' && text_ends_with(name, names == FIND_PHP_FILES ? ".php" : "Bench.php");
}

/* The class is named like the link, so a link to a file of another name keeps its own. */
static char *resolve(const char *path, const char *name, json_t *real_directories)
{
	struct stat status;
	char *real = lstat(path, &status) == 0 && S_ISLNK(status.st_mode) ? realpath(path, NULL) : NULL;
	if (real && strcmp(strrchr(real, '/') + 1, name) == 0)
		return real;
	free(real);
	char *directory = path_directory(path);
	/* Resolving costs a system call for each part of the path, so a directory's files share it. */
	if (!json_object_get(real_directories, directory)) {
		real = realpath(directory, NULL);
		json_object_set_new_nocheck(real_directories, directory, json_string_nocheck(real));
		free(real);
	}
	const char *real_directory = json_string_value(json_object_get(real_directories, directory));
	free(directory);
	return real_directory ? path_join(real_directory, name) : NULL;
}

static bool visit(const FTSENT *entry, enum find_names names, json_t *real_directories, struct strings *files,
	struct error *error)
{
	bool named = entry->fts_level == FTS_ROOTLEVEL;
	const char *slash = strrchr(entry->fts_path, '/');
	const char *name = slash ? slash + 1 : entry->fts_path;
	bool wanted = is_benchmark_name(name, names);
	char *real = entry->fts_info == FTS_F && wanted ? resolve(entry->fts_path, name, real_directories) : NULL;
	if (real) {
		strings_take(files, real);
		return true;
	}
	/* A directory that cannot be read may hold benchmarks, and a run without them would pass wrongly. */
	if (!named && !wanted && entry->fts_info != FTS_DNR && entry->fts_info != FTS_ERR &&
		!(entry->fts_info == FTS_NS && entry->fts_errno == EACCES))
		return true;
	if (entry->fts_info == FTS_F && !wanted)
		return error_set(error, "%s is not a benchmark: its name must end with %s.",
			path_shown(entry->fts_path), names == FIND_PHP_FILES ? ".php" : "Bench.php");
	return error_set(error, "Cannot read %s: %s.", path_shown(entry->fts_path),
		entry->fts_errno ? strerror(entry->fts_errno) : "Not a file");
}

static bool is_link_within(const char *path, const char *real_directory)
{
	struct stat status;
	if (lstat(path, &status) || !S_ISLNK(status.st_mode))
		return false;
	char *directory = path_directory(path);
	char *real = realpath(directory, NULL);
	bool is_within = real && path_within(real, real_directory);
	free(real);
	free(directory);
	return is_within;
}

bool find_benchmark_files(
	const char *path, const char *foreign, enum find_names names, struct strings *files, struct error *error)
{
	FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
	if (!tree)
		return error_set(error, "Cannot read \"%s\": %s.", path, strerror(errno));
	json_t *entered = json_object();
	json_t *real_directories = json_object();
	bool readable = true;
	for (FTSENT *entry; readable && (entry = fts_read(tree));) {
		if ((foreign && is_link_within(entry->fts_path, foreign)) ||
			(entry->fts_info == FTS_D && (is_other_peoples(entry) || was_entered(entered, entry))))
			fts_set(tree, entry, FTS_SKIP);
		else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP && entry->fts_info != FTS_DC)
			readable = visit(entry, names, real_directories, files, error);
	}
	json_decref(real_directories);
	json_decref(entered);
	fts_close(tree);
	return readable;
}
