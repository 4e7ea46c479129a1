#include "revision/layout.h"

#include <strings.h>

#include "base/path.h"
#include "revision/listing.h"
#include "revision/manifest.h"

/* A folder like src/Performance is more likely a part of the product, so deeper down few names count. */
static const char *const top_names[] = {
	"bench", "benches", "benchmark", "benchmarks", "perf", "performance", "test", "tests"};
static const char *const deep_names[] = {"bench", "benches", "benchmarks", "tests"};

enum role layout_role(const struct layout *layout, const char *path)
{
	return (enum role)json_integer_value(paths_nearest(layout->roles, path));
}

void layout_assign(struct layout *layout, const char *path, enum role role)
{
	json_object_set_new_nocheck(layout->roles, path, json_integer(role));
}

static bool is_name_for_benchmarks(const char *name, bool is_at_top)
{
	for (size_t i = 0; is_at_top && i < COUNT_OF(top_names); i++)
		if (strcasecmp(name, top_names[i]) == 0)
			return true;
	for (size_t i = 0; i < COUNT_OF(deep_names); i++)
		if (strcmp(name, deep_names[i]) == 0)
			return true;
	return false;
}

/* tally.php may lie among the benchmarks. A folder with such parts of its own is a project that only has the name. */
static void leave_benchmarks(char **folder)
{
	if (is_name_for_benchmarks(basename(*folder), true) && !path_has_entry(*folder, "benchmarks") &&
		!path_has_entry(*folder, "src"))
		path_climb(folder);
}

/* Composer's project is the one whose autoloader the cases load. */
static char *find_home(const struct places *places, const struct configuration *configuration)
{
	bool has_autoloader = configuration->autoload && path_within(configuration->autoload, places->root);
	char *home = has_autoloader ? path_directory(configuration->autoload) : xstrdup(configuration->directory);
	while (path_within(home, places->root) && !path_has_entry(home, "composer.json") && path_climb(&home))
		continue;
	if (path_within(home, places->root))
		return home;
	free(home);
	home = xstrdup(configuration->directory);
	if (strcmp(home, places->root) != 0)
		leave_benchmarks(&home);
	return home;
}

char *layout_find_root(const struct configuration *configuration)
{
	char *root = xstrdup(configuration->directory);
	while (!path_has_entry(root, "composer.json") && path_climb(&root))
		continue;
	if (path_has_entry(root, "composer.json"))
		return root;
	free(root);
	root = xstrdup(configuration->directory);
	leave_benchmarks(&root);
	return root;
}

/* No rule takes in the whole project, or both sides would be today's. */
static void assign_place(struct layout *layout, const struct places *places, const char *path, enum role role)
{
	char *home = path_join(places->root, layout->home);
	char *relative = path ? places_relative(places, home, path) : NULL;
	if (relative && *relative && !path_within(layout->home, relative) &&
		layout_role(layout, relative) != ROLE_VENDOR)
		layout_assign(layout, relative, role);
	free(relative);
	free(home);
}

static void assign_section(struct layout *layout, const struct places *places, const char *section, enum role role)
{
	struct strings paths = {0};
	manifest_autoload_paths(json_object_get(layout->manifest, section), &paths);
	for (size_t i = 0; i < paths.count; i++)
		assign_place(layout, places, paths.items[i], role);
	strings_release(&paths);
}

/* The outermost folder around the file that is named for benchmarks is today's, with its helpers and fixtures. */
static void assign_benchmark(struct layout *layout, const struct places *places, const char *file)
{
	const char *path = path_within(file, places->root);
	if (!path || json_object_get(layout->roles, path))
		return;
	assign_place(layout, places, file, ROLE_TODAY);
	const char *top = *layout->home ? path_within(path, layout->home) : path;
	bool is_found = false;
	for (const char *name = top ? top : path, *end; !is_found && (end = strchr(name, '/')); name = end + 1) {
		char *folder = xformat("%s/%.*s", places->root, (int)(end - path), path);
		is_found = is_name_for_benchmarks(basename(folder), name == top);
		if (is_found)
			assign_place(layout, places, folder, ROLE_TODAY);
		free(folder);
	}
}

static void assign_roles(struct layout *layout, const struct places *places, const struct configuration *configuration,
	const struct suite *suite, const struct installation *installation)
{
	/* Without an autoloader it is a folder like any other. */
	char *vendor = path_join(places->root, layout->vendor);
	if (path_has_entry(vendor, "autoload.php"))
		layout_assign(layout, layout->vendor, ROLE_VENDOR);
	free(vendor);
	assign_section(layout, places, "autoload-dev", ROLE_TODAY);
	assign_section(layout, places, "autoload", ROLE_SOURCE);
	for (size_t i = 0; i < suite->benchmarks.count; i++) {
		assign_benchmark(layout, places, suite->benchmarks.items[i]->file);
		assign_benchmark(layout, places, suite->benchmarks.items[i]->declared_in);
	}
	char *library = path_join(installation->home, "php-lib");
	assign_place(layout, places, library, ROLE_TODAY);
	free(library);
	assign_place(layout, places, configuration->file, ROLE_TODAY);
	assign_place(layout, places, configuration->bootstrap, ROLE_BOOTSTRAP);
}

bool layout_read(struct layout *layout, const struct places *places, const struct configuration *configuration,
	const struct suite *suite, const struct installation *installation, struct error *error)
{
	char *home = find_home(places, configuration);
	char *manifest = path_join(home, "composer.json");
	*layout = (struct layout){.home = xstrdup(path_within(home, places->root)), .roles = json_object()};
	if (!path_has_entry(home, "composer.json") ||
		(layout->manifest = manifest_read(manifest, path_shown(manifest), error))) {
		const char *named =
			json_string_value(json_object_get(json_object_get(layout->manifest, "config"), "vendor-dir"));
		layout->vendor_name = xstrdup(named ? named : "vendor");
		layout->vendor = places_relative(places, home, layout->vendor_name);
		if (layout->vendor && *layout->vendor)
			assign_roles(layout, places, configuration, suite, installation);
		else
			error_note(error,
				"To compare with a commit, Composer's vendor-dir must be a folder in the repository.");
	}
	free(manifest);
	free(home);
	return !error->message;
}

void layout_release(struct layout *layout)
{
	free(layout->home);
	free(layout->vendor);
	free(layout->vendor_name);
	json_decref(layout->manifest);
	json_decref(layout->roles);
	*layout = (struct layout){0};
}
