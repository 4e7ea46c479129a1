#include "revision/working_tree.h"

#include <fnmatch.h>

#include "base/files.h"
#include "base/path.h"
#include "base/text.h"
#include "process/git_command.h"

enum {
	LARGEST_COPIED = 64 << 20 /* of an ignored file */
};

static bool add_ignored(struct working_tree *tree, const char *module, struct error *error)
{
	struct buffer entries = {0};
	char *directory = path_join(tree->places->root, module);
	git_run(directory,
		WORDS("status", "--porcelain", "-z", "--no-renames", "--ignored=matching", "--untracked-files=all",
			"--ignore-submodules=all"),
		&entries, error);
	for (size_t at = 0; at < entries.length; at += strlen(entries.bytes + at) + 1) {
		if (!text_starts_with(entries.bytes + at, "!! "))
			continue;
		char *path = paths_join(module, entries.bytes + at + strlen("!! "));
		if (text_ends_with(path, "/"))
			path[strlen(path) - 1] = '\0';
		json_object_set_new_nocheck(tree->ignored, path, json_true());
		free(path);
	}
	free(directory);
	buffer_release(&entries);
	return !error->message;
}

static bool has_folder(const char *path, const char *pattern)
{
	char *anywhere = xformat("*/%s/*", pattern);
	char *rooted = xformat("/%s", path);
	bool has = fnmatch(anywhere, rooted, 0) == 0;
	free(rooted);
	free(anywhere);
	return has;
}

/* What a framework compiled from today's source would stand in for the commit's. Each side makes its own. */
static bool is_cached(const char *path)
{
	/* Beside compiled code, these often have data that was fetched once. */
	bool is_temporary = has_folder(path, "tmp") || has_folder(path, "temp") || has_folder(path, "templates_c");
	return !has_folder(path, "vendor") &&
		(has_folder(path, "cache") || has_folder(path, "*[._-]cache") ||
			has_folder(path, "storage/framework") || (is_temporary && text_ends_with(path, ".php")));
}

static enum choice choose_ignored(const struct layout *layout, const char *path, const struct stat *status)
{
	bool is_own = !*layout->home || path_within(path, layout->home);
	if (!S_ISDIR(status->st_mode) && is_cached(path + (is_own ? strlen(layout->home) : 0)))
		return CHOOSE_NOTHING;
	if (!S_ISDIR(status->st_mode))
		return status->st_size > LARGEST_COPIED ? CHOOSE_LINK : CHOOSE_COPY;
	/* The other projects of a repository may have many large ones. */
	bool is_foreign = !is_own && strcmp(basename(path), "vendor") == 0;
	return is_foreign || strcmp(basename(path), "node_modules") == 0 ? CHOOSE_LINK : CHOOSE_COPY;
}

/* It has no benchmarks of its own, so the suite does not name it. A class like WorkBench stays the product's. */
static bool is_abstract_benchmark(const char *file)
{
	struct buffer text = {0};
	struct error ignored = {0};
	bool is_abstract = text_ends_with(file, "Bench.php") && file_read(file, LARGEST_COPIED, &text, &ignored) &&
		(strstr(buffer_text(&text), "\nabstract ") || strstr(buffer_text(&text), "\ntrait "));
	error_release(&ignored);
	buffer_release(&text);
	return is_abstract;
}

static bool is_tallys_own(const struct working_tree *tree, const char *file)
{
	const char *cache = tree->installation->cache;
	return strcmp(file, tree->workspace) == 0 || (cache && strcmp(file, cache) == 0);
}

static enum choice choose(const char *path, const struct stat *status, void *context, struct error *error)
{
	struct working_tree *tree = context;
	char *file = path_join(tree->places->root, path);
	struct error unreadable = {0}; /* a fixture may only look like a repository */
	enum choice choice = CHOOSE_COPY;
	if (layout_role(tree->layout, path) == ROLE_VENDOR || is_tallys_own(tree, file))
		choice = CHOOSE_NOTHING;
	else if (paths_nearest(tree->ignored, path))
		choice = choose_ignored(tree->layout, path, status);
	else if (S_ISDIR(status->st_mode) && path_is_repository(file))
		add_ignored(tree, path, &unreadable);
	else if (S_ISREG(status->st_mode) && is_abstract_benchmark(file))
		layout_assign(tree->layout, path, ROLE_TODAY);
	error_release(&unreadable);
	free(file);
	return choice;
}

static char *redirect(const char *path, const char *target, void *context)
{
	return places_redirect_link(path, target, ((struct working_tree *)context)->places);
}

struct vendor_scan {
	const struct working_tree *tree;
	const char *directory; /* the real one */
};

static char *real_path_of(const struct vendor_scan *scan, const char *path)
{
	return path_join(scan->directory, path_within(path, scan->tree->layout->vendor));
}

/* A release of Tally is large, and the same on both sides. */
static enum choice choose_in_vendor(const char *path, const struct stat *status, void *context, struct error *error)
{
	const struct vendor_scan *scan = context;
	char *file = S_ISDIR(status->st_mode) ? real_path_of(scan, path) : NULL;
	bool is_tally = file && strcmp(file, scan->tree->installation->home) == 0;
	free(file);
	return is_tally ? CHOOSE_LINK : CHOOSE_COPY;
}

static char *redirect_in_vendor(const char *path, const char *target, void *context)
{
	const struct vendor_scan *scan = context;
	char *directory = real_path_of(scan, path);
	path_climb(&directory);
	char *place = places_redirect(scan->tree->places, directory, target);
	free(directory);
	return place;
}

static bool read_vendor(struct working_tree *tree, struct error *error)
{
	char *named = path_join(tree->places->root, tree->layout->vendor);
	char *real = layout_role(tree->layout, tree->layout->vendor) == ROLE_VENDOR ? path_resolve(named) : NULL;
	struct scan scan = {
		real, tree->layout->vendor, choose_in_vendor, redirect_in_vendor, &(struct vendor_scan){tree, real}};
	tree->vendor_is_link = real && strcmp(real, named) != 0;
	bool read = !real || listing_scan(tree->vendor, &scan, error);
	free(real);
	free(named);
	return read;
}

bool working_tree_read(struct working_tree *tree, struct error *error)
{
	tree->listing = json_object();
	tree->vendor = json_object();
	if (!tree->ignored)
		tree->ignored = json_object();
	if (path_is_repository(tree->places->root) && !add_ignored(tree, "", error))
		return false;
	if (paths_nearest(tree->ignored, tree->layout->home))
		return error_set(error, "The repository %s ignores %s, so no commit has the project.",
			tree->places->root, tree->layout->home);
	return listing_scan(tree->listing, &(struct scan){tree->places->root, "", choose, redirect, tree}, error) &&
		read_vendor(tree, error);
}

void working_tree_release(struct working_tree *tree)
{
	json_decref(tree->listing);
	json_decref(tree->vendor);
	json_decref(tree->ignored);
	tree->listing = tree->vendor = tree->ignored = NULL;
}
