#include "discover/home.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "discover/phpbench.h"

static bool is_home(const char *directory)
{
	return path_has_entry(directory, "tally.php") || path_has_entry(directory, "tally.lock");
}

static bool is_phpbench_home(const char *directory)
{
	return phpbench_file_in(directory);
}

typedef bool home_test(const char *directory);

/* tally.php is code, so it is not taken from a directory like /tmp, or from a third user's. */
static bool is_trusted(const char *directory, uid_t owner)
{
	struct stat status;
	return stat(directory, &status) == 0 && (status.st_mode & (S_IWOTH | S_ISVTX)) != (S_IWOTH | S_ISVTX) &&
		(status.st_uid == owner || status.st_uid == geteuid() || !status.st_uid);
}

/* The search ends at the root of the Composer project or the repository. */
static char *home_around(const char *path, home_test *is_wanted)
{
	struct stat start;
	char *directory = realpath(path, NULL);
	bool goes_on = directory && stat(directory, &start) == 0;
	while (goes_on && is_trusted(directory, start.st_uid)) {
		if (is_wanted(directory))
			return directory;
		goes_on = !path_has_entry(directory, "composer.json") && !path_is_repository(directory) &&
			path_climb(&directory);
	}
	free(directory);
	return NULL;
}

static char *home_of_all(const struct strings *paths, home_test *is_wanted)
{
	char *home = paths->count ? home_around(paths->items[0], is_wanted) : NULL;
	for (size_t i = 1; home && i < paths->count; i++) {
		char *other = home_around(paths->items[i], is_wanted);
		if (!other || strcmp(other, home) != 0) {
			free(home);
			home = NULL;
		}
		free(other);
	}
	return home;
}

static char *search(const struct strings *paths, home_test *is_wanted, bool *depends_on_paths)
{
	char *of_paths = is_wanted(".") ? NULL : home_of_all(paths, is_wanted);
	*depends_on_paths = of_paths;
	if (of_paths)
		return of_paths;
	return is_wanted(".") ? realpath(".", NULL) : home_around(".", is_wanted);
}

/* A phpbench.json among the benchmarks must not hide the project's tally.php or tally.lock. */
char *home_find(const struct strings *paths, bool *depends_on_paths)
{
	char *home = search(paths, is_home, depends_on_paths);
	return home ? home : search(paths, is_phpbench_home, depends_on_paths);
}

bool home_check(const struct configuration *configuration, const struct suite *suite, struct error *error)
{
	if ((configuration->file && !configuration->is_phpbench_by_default) || is_home(configuration->directory))
		return true;
	char *checked = NULL;
	for (size_t i = 0; !error->message && i < suite->benchmarks.count; i++) {
		const char *file = suite->benchmarks.items[i]->file;
		char *directory = path_directory(file);
		char *home = checked && strcmp(checked, directory) == 0 ? NULL : home_around(directory, is_home);
		if (home && path_has_entry(home, "tally.lock"))
			error_note(error,
				"%s belongs to the project in %s, which has a tally.lock of its own. Run Tally there, or "
				"name only that project's paths.",
				path_shown(file), path_shown(home));
		free(home);
		free(checked);
		checked = directory;
	}
	free(checked);
	return !error->message;
}
