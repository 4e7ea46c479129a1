#include "commands/page_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"

/* --output sounds like a place for any result, so it may name a saved one, or the history. */
static bool check_contents(const char *path, struct error *error)
{
	char start[32] = "";
	int file = open(path, O_RDONLY | O_CLOEXEC);
	bool is_empty = file >= 0 && read(file, start, sizeof start - 1) == 0;
	if (file >= 0)
		close(file);
	if (strcmp(start, "SQLite format 3") == 0)
		return error_set(
			error, "%s is a database, so the page does not replace it. --history names the store.", path);
	return is_empty || text_starts_with(start, "<!DOCTYPE html") || text_ends_with(path, ".html") ||
		text_ends_with(path, ".htm") ||
		error_set(error, "--output names an HTML page, and %s is none, so Tally does not replace it.", path);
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
	return stat(path, &status) || !S_ISREG(status.st_mode) || check_contents(path, error);
}
