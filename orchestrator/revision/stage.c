#include "revision/stage.h"

#include <sys/param.h>

#include "base/files.h"
#include "base/path.h"
#include "base/text.h"
#include "revision/copy.h"
#include "revision/repository.h"

enum {
	LONGEST_PADDING = NAME_MAX / 4
};

static char *redirect(const struct stage *stage, const char *path)
{
	return path ? places_redirect(&stage->places, "/", path) : NULL;
}

/* It may be a link's target outside the repository. */
static void redirect_autoloader(struct stage *stage, const char *autoload)
{
	char *path = xformat("%s/%s/autoload.php", stage->places.root, stage->layout.vendor);
	char *real = path_resolve(path);
	stage->configuration.autoload = redirect(stage, autoload && strcmp(real, autoload) == 0 ? path : autoload);
	free(real);
	free(path);
}

static void redirect_configuration(struct stage *stage, const struct configuration *users)
{
	struct configuration *own = &stage->configuration;
	*own = (struct configuration){
		.directory = redirect(stage, users->directory),
		.bootstrap = redirect(stage, users->bootstrap),
		.working_directory = stage->working_directory,
		.temporary_directory = stage->temporary_directory,
		.native_seconds = users->native_seconds,
		.counted_seconds = users->counted_seconds,
		.memory_is_unlimited = users->memory_is_unlimited,
	};
	strings_add(&own->ini_entries, "sys_temp_dir="); /* php.ini's would win over TMPDIR */
	for (size_t i = 0; i < users->ini_entries.count; i++)
		strings_take(&own->ini_entries,
			places_replace(users->ini_entries.items[i], stage->places.root, stage->places.tree));
	strings_extend(&own->environment_variables, &users->environment_variables);
	if (!strings_contain(&own->environment_variables, "TMPDIR"))
		strings_add(&own->environment_variables, "TMPDIR");
	strings_extend(&own->stripped_extensions, &users->stripped_extensions);
}

/* What php.ini preloads would be today's code on both sides. */
static void settle_preloading(struct stage *stage)
{
	struct strings *entries = &stage->configuration.ini_entries;
	for (size_t i = 0; i < entries->count; i++)
		stage->preloads |= text_starts_with(entries->items[i], "opcache.preload") &&
			strchr(" =", entries->items[i][strlen("opcache.preload")]);
	if (!stage->preloads)
		strings_add(entries, "opcache.preload=");
}

static char *find_root(const struct stage *stage, const struct configuration *configuration, struct error *error)
{
	char *repository = path_repository(configuration->directory);
	bool needs_git = repository || !stage->may_lack_repository;
	free(repository);
	return needs_git ? repository_find(configuration->directory, error) : layout_find_root(configuration);
}

static size_t depth_of(const char *path)
{
	size_t depth = 0;
	for (; *path; path++)
		depth += *path == '/';
	return depth;
}

/* Loading a file costs by the length and the depth of its path, so the tree's are the root's if those are larger. */
static char *name_tree(const struct stage *stage, const struct workspace *workspace)
{
	const char *root = stage->places.root;
	struct buffer tree = {0};
	buffer_printf(&tree, "%s/tree%s", workspace->path, stage->suffix ? stage->suffix : "");
	size_t room = strlen(root) - MIN(strlen(root), tree.length);
	size_t levels = depth_of(root) - MIN(depth_of(root), depth_of(tree.bytes));
	for (levels = MAX(MIN(levels, room / 2), room / LONGEST_PADDING); levels; levels--) {
		size_t share = room / levels;
		buffer_add(&tree, "/");
		buffer_repeat(&tree, '_', share - 1);
		room -= share;
	}
	buffer_repeat(&tree, '_', room);
	return buffer_detach(&tree);
}

bool stage_open(struct stage *stage, const struct configuration *configuration, const struct workspace *workspace,
	struct error *error)
{
	stage->places.root = find_root(stage, configuration, error);
	if (!stage->places.root)
		return false;
	if (!path_within(configuration->directory, stage->places.root))
		return error_set(
			error, "The project %s is outside its repository's working tree.", configuration->directory);
	stage->places.tree = name_tree(stage, workspace);
	stage->temporary_directory = xformat("%s/tmp%s", workspace->path, stage->suffix ? stage->suffix : "");
	stage->mirror.path = xstrdup(stage->places.tree);
	stage->checkout = (struct checkout){.places = &stage->places, .workspace = workspace->path};
	stage->today =
		(struct working_tree){.places = &stage->places, .layout = &stage->layout, .workspace = workspace->path};
	stage->dependencies = (struct dependencies){.today = &stage->today, .mirror = &stage->mirror};
	char *current = path_resolve(".");
	stage->working_directory = path_within(current, stage->places.root) ? redirect(stage, current) : NULL;
	free(current);
	redirect_configuration(stage, configuration);
	settle_preloading(stage);
	return !stage->working_directory || directory_make(stage->working_directory, error);
}

bool stage_survey(struct stage *stage, const struct configuration *configuration, const struct suite *suite,
	const struct installation *installation, struct error *error)
{
	stage->today.installation = installation;
	if (!layout_read(&stage->layout, &stage->places, configuration, suite, installation, error))
		return false;
	redirect_autoloader(stage, configuration->autoload);
	return working_tree_read(&stage->today, error);
}

bool stage_is_always_todays(const struct stage *stage, const char *path)
{
	enum role role = layout_role(&stage->layout, path);
	bool is_in_commit = listing_origin(stage->checkout.listing, path);
	return role == ROLE_TODAY ||
		(role != ROLE_VENDOR && !is_in_commit &&
			(role == ROLE_BOOTSTRAP || paths_nearest(stage->today.ignored, path)));
}

/* A file that is as it is today is today's copy, with its time, and stays in the tree from side to side. */
static void add_committed(struct stage *stage, json_t *listing)
{
	json_t *matches = json_object();
	const char *path;
	json_t *value;
	json_object_foreach (stage->checkout.listing, path, value) {
		const char *origin = json_string_value(value);
		const char *today = listing_origin(stage->today.listing, path);
		enum role role = layout_role(&stage->layout, path);
		if (role != ROLE_SOURCE && role != ROLE_BOOTSTRAP)
			continue;
		const json_t *known = json_object_get(stage->matches, origin);
		bool is_as_today = known ? json_is_true(known) : origins_match(today, origin);
		if (*origin == ORIGIN_FILE)
			json_object_set_new_nocheck(matches, origin, json_boolean(is_as_today));
		listing_put(listing, path, is_as_today ? today : origin);
	}
	json_decref(stage->matches);
	stage->matches = matches;
}

/* Git keeps no empty directories, so no commit can lack one. */
static void add_todays(const struct stage *stage, json_t *listing)
{
	const char *path;
	json_t *value;
	json_object_foreach (stage->today.listing, path, value) {
		const char *origin = json_string_value(value);
		if (layout_role(&stage->layout, path) == ROLE_TODAY ||
			((origin_is_empty_directory(origin) || stage_is_always_todays(stage, path)) &&
				listing_has_room(listing, path)))
			listing_put(listing, path, origin);
	}
}

/* The checkout has been read, unless this is the working tree. */
static bool show(struct stage *stage, const char *commit, struct error *error)
{
	free(stage->commit);
	json_decref(stage->listing);
	stage->commit = xstrdup_or_null(commit);
	stage->listing = commit ? json_object() : json_copy(stage->today.listing);
	directory_remove(stage->temporary_directory);
	if (!directory_make(stage->temporary_directory, error))
		return false;
	if (commit) {
		add_committed(stage, stage->listing);
		add_todays(stage, stage->listing);
	}
	listing_put_directory(stage->listing, stage->layout.home);
	if (stage->working_directory)
		listing_put_directory(stage->listing, path_within(stage->working_directory, stage->places.tree));
	return dependencies_complete(
		&stage->dependencies, stage->listing, commit ? stage->checkout.listing : NULL, error);
}

bool stage_show(struct stage *stage, const char *commit, struct error *error)
{
	return (!commit || checkout_read(&stage->checkout, commit, error)) && show(stage, commit, error);
}

bool stage_show_copy(struct stage *stage, const char *directory, struct error *error)
{
	checkout_release(&stage->checkout);
	stage->checkout.listing = json_object();
	return copy_read(stage->checkout.listing, directory, &stage->today, error) && show(stage, directory, error);
}

void stage_release(struct stage *stage)
{
	free(stage->places.root);
	free(stage->places.tree);
	free(stage->commit);
	free(stage->working_directory);
	free(stage->temporary_directory);
	json_decref(stage->listing);
	json_decref(stage->matches);
	configuration_release(&stage->configuration);
	layout_release(&stage->layout);
	working_tree_release(&stage->today);
	checkout_release(&stage->checkout);
	kept_autoloader_release(&stage->dependencies.kept);
	mirror_release(&stage->mirror);
	*stage = (struct stage){0};
}
