#include "commands/page_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"

static bool is_database(const char *path)
{
	static const char MARK[] = "SQLite format 3";
	char start[sizeof MARK];
	int file = open(path, O_RDONLY | O_CLOEXEC);
	if (file < 0)
		return false;
	bool has_mark = read(file, start, sizeof start) == sizeof start && memcmp(start, MARK, sizeof MARK) == 0;
	close(file);
	return has_mark;
}

bool page_file_check(const char *path, bool is_named, struct error *error)
{
	struct stat status;
	/* A stranger's commit may have put a link in the usual place. */
	if (!is_named && lstat(path, &status) == 0 && S_ISLNK(status.st_mode))
		return error_set(error, "%s is a link, so Tally does not write to it.", path);
	if (!*path || text_ends_with(path, "/") || directory_exists(path))
		return error_set(
			error, "--output names the page's file, like site/index.html, and \"%s\" is none.", path);
	if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && is_database(path))
		return error_set(
			error, "%s is a database, so the page does not replace it. --history names the store.", path);
	return true;
}
