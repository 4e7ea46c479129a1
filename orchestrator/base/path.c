#include "base/path.h"

#include <libgen.h>
#include <limits.h>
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
