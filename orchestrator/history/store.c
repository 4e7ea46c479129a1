#include "history/store.h"

#include <uv.h>

#include "base/path.h"
#include "base/variable.h"
#include "history/database.h"
#include "history/recognition.h"

/* The XDG specification has a relative path ignored. */
static char *default_path(struct error *error)
{
	const char *data = variable_value("XDG_DATA_HOME");
	if (data && *data == '/')
		return path_join(data, "tally/history.sqlite");
	char home[PATH_MAX];
	size_t size = sizeof home;
	if (uv_os_homedir(home, &size) == 0 && *home == '/')
		return path_join(home, ".local/share/tally/history.sqlite");
	error_note(error, "The history has no place: set HOME or XDG_DATA_HOME, or name a file with --history.");
	return NULL;
}

bool store_open(struct store *store, const char *file, const char *directory, enum store_use use, struct error *error)
{
	*store = (struct store){.path = file ? xstrdup(file) : default_path(error)};
	if (!store->path || !database_open(store, use, error))
		return false;
	if (!store->database)
		return true;
	bool is_open = recognise_project(store, directory, use != STORE_READ, error);
	database_be_patient(store);
	return is_open;
}

void store_close(struct store *store)
{
	database_close(store);
	free(store->path);
	*store = (struct store){0};
}
