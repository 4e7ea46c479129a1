#include "revision/composer.h"

#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "process/git_command.h"
#include "revision/manifest.h"

static const double COMPOSER_SECONDS = 1800;

/* Under names of their own, they leave the side's files as they are. */
#define MANIFEST "tally-composer.json"
#define LOCK "tally-composer.lock"

static char *in_home(const struct composer *composer, const char *top, const char *name)
{
	return xformat("%s/%s/%s", top, composer->layout->home, name);
}

static bool exists_in_tree(const struct composer *composer, const char *name)
{
	char *path = in_home(composer, composer->places->tree, name);
	bool exists = access(path, F_OK) == 0;
	free(path);
	return exists;
}

/* From the tree, a relative path that leaves the repository would lead elsewhere. */
static void anchor_url(const struct composer *composer, json_t *origin)
{
	const char *url = json_string_value(json_object_get(origin, "url"));
	if (!url || url[0] != '.')
		return;
	char *home = in_home(composer, composer->places->root, "");
	char *place = places_redirect(composer->places, home, url);
	if (!path_within(place, composer->places->tree))
		json_object_set_new(origin, "url", json_string(place));
	free(place);
	free(home);
}

json_t *composer_adapt_lock(const struct composer *composer, const json_t *lock)
{
	json_t *adapted = json_deep_copy(lock);
	manifest_drop_tally(adapted);
	json_t *packages = manifest_locked_packages(adapted);
	for (size_t i = 0; i < json_array_size(packages); i++) {
		anchor_url(composer, json_object_get(json_array_get(packages, i), "dist"));
		anchor_url(composer, json_object_get(json_array_get(packages, i), "source"));
	}
	json_decref(packages);
	return adapted;
}

static void drop_missing(const struct composer *composer, json_t *paths)
{
	for (size_t i = json_array_size(paths); i--;) {
		const char *path = json_string_value(json_array_get(paths, i));
		if (path && !strchr(path, '*') && !exists_in_tree(composer, path))
			json_array_remove(paths, i);
	}
}

static json_t *object_in(json_t *object, const char *key)
{
	if (!json_is_object(json_object_get(object, key)))
		json_object_set_new(object, key, json_object());
	return json_object_get(object, key);
}

/* Only the plugins that the project allows today may run. Composer would stop at any other that is not refused. */
static void configure(const struct composer *composer, json_t *config)
{
	const json_t *allowed = json_object_get(json_object_get(composer->layout->manifest, "config"), "allow-plugins");
	json_object_set_new(config, "allow-plugins", json_deep_copy(allowed ? allowed : json_false()));
	json_object_set_new(json_object_get(config, "allow-plugins"), "*/*", json_false());
	json_object_update_new(config,
		json_pack("{ss ss ss sb sb sb sb sb}", "vendor-dir", composer->layout->vendor_name, "bin-dir",
			"{$vendor-dir}/bin", "autoloader-suffix", "Tally", "lock", true, "notify-on-install", false,
			"optimize-autoloader", composer->optimizes, "classmap-authoritative",
			composer->is_authoritative, "apcu-autoloader", false));
}

static json_t *compose_manifest(const struct composer *composer)
{
	const json_t *today = composer->layout->manifest;
	json_t *manifest = json_deep_copy(composer->manifest ? composer->manifest : today);
	if (!composer->manifest) {
		drop_missing(composer, json_object_get(json_object_get(manifest, "autoload"), "classmap"));
		drop_missing(composer, json_object_get(json_object_get(manifest, "autoload"), "files"));
	}
	json_object_del(manifest, "autoload-dev");
	json_object_set_new(manifest, "autoload-dev", json_deep_copy(json_object_get(today, "autoload-dev")));
	drop_missing(composer, json_object_get(json_object_get(manifest, "autoload-dev"), "classmap"));
	drop_missing(composer, json_object_get(json_object_get(manifest, "autoload-dev"), "files"));
	/* The lock file says where each package comes from. */
	json_object_del(manifest, "repositories");
	manifest_drop_tally(manifest);
	configure(composer, object_in(manifest, "config"));
	return manifest;
}

static void set_environment(const struct composer *composer, struct strings *environment)
{
	struct strings inherited = {0};
	git_inherit_environment(&inherited);
	for (size_t i = 0; i < inherited.count; i++) {
		const char *entry = inherited.items[i];
		/* These could have it write outside the tree. */
		if (!text_starts_with(entry, "COMPOSER=") && !text_starts_with(entry, "COMPOSER_VENDOR_DIR=") &&
			!text_starts_with(entry, "COMPOSER_BIN_DIR=") &&
			!text_starts_with(entry, "GIT_CEILING_DIRECTORIES="))
			strings_add(environment, entry);
	}
	strings_release(&inherited);
	strings_add(environment, "COMPOSER=" MANIFEST);
	char *workspace = path_directory(composer->places->tree);
	strings_take(environment, xformat("GIT_CEILING_DIRECTORIES=%s", workspace));
	free(workspace);
}

/* An old commit may ask for an old PHP, and is to be counted with today's all the same. */
static bool run(const struct composer *composer, const char *command, const json_t *lock, struct error *error)
{
	struct recipe recipe = {.directory = in_home(composer, composer->places->tree, "")};
	struct buffer output = {0};
	strings_add(&recipe.arguments, "composer");
	strings_split(&recipe.arguments, command, ' ');
	strings_split(&recipe.arguments, "--no-scripts --no-interaction --no-ansi --ignore-platform-reqs", ' ');
	if (!composer->with_dev)
		strings_add(&recipe.arguments, "--no-dev");
	set_environment(composer, &recipe.environment);
	json_t *manifest = compose_manifest(composer);
	char *manifest_path = path_join(recipe.directory, MANIFEST);
	char *lock_path = path_join(recipe.directory, LOCK);
	bool succeeded = manifest_write(manifest_path, manifest, error) &&
		(!lock || manifest_write(lock_path, lock, error)) &&
		child_complete(&recipe, COMPOSER_SECONDS, &output, error);
	unlink(manifest_path);
	unlink(lock_path);
	free(lock_path);
	free(manifest_path);
	json_decref(manifest);
	buffer_release(&output);
	recipe_release(&recipe);
	return succeeded;
}

static bool explain(const char *purpose, struct error *cause, struct error *error)
{
	error_note(error, "Composer is needed to %s, but it failed. %s", purpose, cause->message);
	error_release(cause);
	return false;
}

bool composer_install(const struct composer *composer, const json_t *lock, struct error *error)
{
	struct error cause = {0};
	return run(composer, "install --no-progress --no-autoloader", lock, &cause) ||
		explain("install the packages of the commit's composer.lock", &cause, error);
}

bool composer_write_autoloader(const struct composer *composer, struct error *error)
{
	struct error cause = {0};
	return run(composer, composer->with_dev ? "dump-autoload --dev" : "dump-autoload", NULL, &cause) ||
		explain("write an autoloader that fits each side", &cause, error);
}
