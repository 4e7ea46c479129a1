#include "discover/home.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "discover/phpbench.h"

static bool is_home(const char *directory)
{
	return path_has_entry(directory, "tally.php") || path_has_entry(directory, "tally.lock") ||
		phpbench_file_in(directory);
}

/* tally.php is code, so it is not taken from a directory like /tmp, or from a third user's. */
static bool is_trusted(const char *directory, uid_t owner)
{
	struct stat status;
	return stat(directory, &status) == 0 && (status.st_mode & (S_IWOTH | S_ISVTX)) != (S_IWOTH | S_ISVTX) &&
		(status.st_uid == owner || status.st_uid == geteuid() || !status.st_uid);
}

/* The search ends at the root of the Composer project or the repository. */
static char *home_around(const char *path)
{
	struct stat start;
	char *directory = realpath(path, NULL);
	bool goes_on = directory && stat(directory, &start) == 0;
	while (goes_on && is_trusted(directory, start.st_uid)) {
		if (is_home(directory))
			return directory;
		goes_on = !path_has_entry(directory, "composer.json") && !path_is_repository(directory) &&
			path_climb(&directory);
	}
	free(directory);
	return NULL;
}

static char *home_of_all(const struct strings *paths)
{
	char *home = paths->count ? home_around(paths->items[0]) : NULL;
	for (size_t i = 1; home && i < paths->count; i++) {
		char *other = home_around(paths->items[i]);
		if (!other || strcmp(other, home) != 0) {
			free(home);
			home = NULL;
		}
		free(other);
	}
	return home;
}

char *home_find(const struct strings *paths, bool *depends_on_paths)
{
	char *of_paths = is_home(".") ? NULL : home_of_all(paths);
	*depends_on_paths = of_paths;
	if (of_paths)
		return of_paths;
	return is_home(".") ? realpath(".", NULL) : home_around(".");
}

bool home_check(const struct configuration *configuration, const struct suite *suite, struct error *error)
{
	if (configuration->file || is_home(configuration->directory))
		return true;
	char *checked = NULL;
	for (size_t i = 0; !error->message && i < suite->benchmarks.count; i++) {
		const char *file = suite->benchmarks.items[i]->file;
		char *directory = path_directory(file);
		char *home = checked && strcmp(checked, directory) == 0 ? NULL : home_around(directory);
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
