#include "base/path.h"

#include <libgen.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

char *path_join(const char *directory, const char *name)
{
	return name[0] == '/' ? xstrdup(name)
			      : xformat("%s%s%s", directory, text_ends_with(directory, "/") ? "" : "/", name);
}

char *path_directory(const char *path)
{
	char *copy = xstrdup(path);
	char *directory = xstrdup(dirname(copy));
	free(copy);
	return directory;
}

bool path_climb(char **path)
{
	char *parent = path_directory(*path);
	bool moved = strcmp(parent, *path) != 0;
	free(*path);
	*path = parent;
	return moved;
}

char *path_resolve(const char *path)
{
	char *real = realpath(path, NULL);
	if (real)
		return real;
	const char *slash = strrchr(path, '/');
	char *directory = path_directory(path);
	char *real_directory = realpath(directory, NULL);
	real = real_directory ? path_join(real_directory, slash ? slash + 1 : path) : xstrdup(path);
	free(real_directory);
	free(directory);
	return real;
}

bool path_has_entry(const char *directory, const char *name)
{
	struct stat status;
	char *path = path_join(directory, name);
	bool has_entry = lstat(path, &status) == 0;
	free(path);
	return has_entry;
}

bool path_is_repository(const char *directory)
{
	return path_has_entry(directory, ".git");
}

char *path_repository(const char *path)
{
	char *directory = xstrdup(path);
	do {
		if (path_is_repository(directory))
			return directory;
	} while (path_climb(&directory));
	free(directory);
	return NULL;
}

const char *path_within(const char *path, const char *directory)
{
	if (!text_starts_with(path, directory))
		return NULL;
	const char *rest = path + strlen(directory);
	if (*rest == '/')
		return rest + 1;
	return !*rest || text_ends_with(directory, "/") ? rest : NULL;
}

const char *path_shown(const char *path)
{
	static char working_directory[PATH_MAX];
	if (!working_directory[0] && !getcwd(working_directory, sizeof working_directory))
		return path;
	const char *rest = path_within(path, working_directory);
	if (!rest)
		return path;
	return *rest ? rest : ".";
}
