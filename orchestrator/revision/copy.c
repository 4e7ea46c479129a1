#include "revision/copy.h"

#include "base/files.h"
#include "base/path.h"
#include "base/text.h"

/* Where today's project is a folder of its repository, the user may name either. NULL if the copy has no such root. */
static char *find_root(const char *directory, const char *home)
{
	char *inner = path_join(directory, home);
	char *ending = xformat("/%s", home);
	char *outer = text_ends_with(directory, ending)
		? xformat("%.*s", (int)(strlen(directory) - strlen(ending)), directory)
		: NULL;
	char *root = NULL;
	if (outer && path_is_repository(outer))
		root = xstrdup(outer);
	else if (directory_exists(inner))
		root = xstrdup(directory);
	free(outer);
	free(ending);
	free(inner);
	return root;
}

static void add_below(json_t *listing, const char *prefix, json_t *entries)
{
	const char *path;
	json_t *origin;
	json_object_foreach (entries, path, origin) {
		char *listed = paths_join(prefix, path);
		listing_put(listing, listed, json_string_value(origin));
		free(listed);
	}
}

/* The entries of an object whose paths lie in the directory, relative to that. */
static json_t *keys_below(json_t *paths, const char *directory)
{
	json_t *below = json_object();
	const char *path;
	json_t *value;
	json_object_foreach (paths, path, value) {
		const char *inner = *directory ? path_within(path, directory) : path;
		if (inner && *inner)
			json_object_set_nocheck(below, inner, value);
	}
	return below;
}

/*
 * It is read as a working tree is, and what git ignores today counts as ignored there too: a copy that was made with
 * its caches holds today's compiled code. `prefix` is the place of `root` in today's repository.
 */
static bool read_tree(
	json_t *listing, char *root, const char *prefix, const struct working_tree *today, struct error *error)
{
	const struct layout *todays = today->layout;
	char *vendor = *prefix ? (char *)path_within(todays->vendor, prefix) : todays->vendor;
	struct places places = {root, xformat("%s%s%s", today->places->tree, *prefix ? "/" : "", prefix)};
	struct layout layout = {.home = todays->home + strlen(prefix),
		.vendor = vendor ? vendor : "vendor",
		.roles = keys_below(todays->roles, prefix)};
	struct working_tree copy = {
		&places, &layout, today->installation, today->workspace, .ignored = keys_below(today->ignored, prefix)};
	char *packages = path_join(root, layout.vendor);
	if (!path_has_entry(packages, "autoload.php"))
		json_object_del(layout.roles, layout.vendor);
	if (working_tree_read(&copy, error)) {
		add_below(listing, prefix, copy.listing);
		add_below(listing, prefix, copy.vendor);
	}
	free(packages);
	working_tree_release(&copy);
	json_decref(layout.roles);
	free(places.tree);
	return !error->message;
}

static bool shares_a_file(json_t *listing, const json_t *todays)
{
	const char *path;
	json_t *origin;
	json_object_foreach (listing, path, origin)
		if (*json_string_value(origin) == ORIGIN_FILE && listing_origin(todays, path))
			return true;
	return false;
}

bool copy_read(json_t *listing, const char *directory, const struct working_tree *today, struct error *error)
{
	const char *home = today->layout->home;
	char *root = find_root(directory, home);
	char *top = root ? root : xstrdup(directory);
	if (strcmp(top, today->places->root) == 0)
		error_note(error, "%s is this project itself, so today would be compared with today.", directory);
	else if (read_tree(listing, top, root ? "" : home, today, error) && !shares_a_file(listing, today->listing))
		error_note(error, "%s is no copy of this project: it has none of the files of %s.", directory,
			today->places->root);
	free(top);
	return !error->message;
}
