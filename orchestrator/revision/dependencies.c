#include "revision/dependencies.h"

#include "base/files.h"
#include "base/path.h"
#include "base/text.h"
#include "revision/composer.h"
#include "revision/manifest.h"
#include "revision/package_cache.h"

enum {
	LARGEST_MAP = 256 << 20
};

struct side {
	struct dependencies *dependencies;
	const struct working_tree *today;
	const struct layout *layout;
	json_t *listing;
	json_t *manifest;
	struct composer composer;
	bool has_own_packages;
	bool has_local_packages;
};

/* NULL unless it is listed. The caller frees it. */
static char *file_in(const json_t *listing, const char *directory, const char *name)
{
	char *path = paths_join(directory, name);
	const char *origin = listing_origin(listing, path);
	free(path);
	return origin && *origin == ORIGIN_FILE ? xstrdup(origin_path(origin)) : NULL;
}

static bool has_file(const json_t *listing, const char *directory, const char *name)
{
	char *file = file_in(listing, directory, name);
	bool has = file;
	free(file);
	return has;
}

/* NULL without an error if it is not listed. */
static json_t *read_json(const json_t *listing, const char *directory, const char *name, struct error *error)
{
	char *file = file_in(listing, directory, name);
	json_t *document = file ? manifest_read(file, name, error) : NULL;
	free(file);
	return document;
}

/* Composer 1 wrote a list, which says nothing that is needed here. */
static json_t *read_installed(const struct side *side, const json_t *listing)
{
	struct error ignored = {0};
	json_t *installed = read_json(listing, side->layout->vendor, "composer/installed.json", &ignored);
	error_release(&ignored);
	return installed;
}

/*
 * A file that is as it is today stays in the tree from side to side. The directory itself is never taken: a commit may
 * have a link there, through which Composer would write into the user's own.
 */
static void take_vendor(struct side *side, json_t *listing)
{
	const char *path;
	json_t *value;
	json_object_foreach (listing, path, value) {
		const char *origin = json_string_value(value);
		const char *today = listing_origin(side->today->vendor, path);
		const char *inner = path_within(path, side->layout->vendor);
		if (inner && *inner)
			listing_put(side->listing, path, origins_match(today, origin) ? today : origin);
	}
}

static bool install(struct side *side, const json_t *lock, struct cache_entry *entry, struct error *error)
{
	struct mirror *tree = side->dependencies->mirror;
	char *vendor = path_join(tree->path, side->layout->vendor);
	bool installed = mirror_update(tree, side->listing, error) && composer_install(&side->composer, lock, error) &&
		cache_entry_fill(entry, vendor, error);
	free(vendor);
	return installed;
}

/* Plugins take their settings from "extra", and some of those are patches. */
static bool take_locked_packages(struct side *side, const json_t *lock, struct error *error)
{
	const struct working_tree *today = side->today;
	json_t *adapted = composer_adapt_lock(&side->composer, lock);
	json_t *key = json_pack("[obsO?O?]", manifest_locked_packages(adapted), side->composer.with_dev,
		side->layout->vendor_name, json_object_get(side->manifest, "extra"),
		json_object_get(json_object_get(side->layout->manifest, "config"), "allow-plugins"));
	json_t *listing = json_object();
	struct cache_entry entry;
	const char *cache = today->installation->cache ? today->installation->cache : today->workspace;
	bool taken = cache_entry_open(&entry, cache, key, error) &&
		(entry.is_filled || install(side, adapted, &entry, error)) &&
		listing_scan(listing,
			&(struct scan){entry.path, side->layout->vendor, NULL, places_redirect_link, today->places},
			error);
	cache_entry_close(&entry);
	take_vendor(side, listing);
	json_decref(listing);
	json_decref(key);
	json_decref(adapted);
	return taken;
}

static bool lock_same_packages(const json_t *first, const json_t *second)
{
	json_t *packages[] = {manifest_locked_packages(first), manifest_locked_packages(second)};
	bool same = json_equal(packages[0], packages[1]);
	json_decref(packages[0]);
	json_decref(packages[1]);
	return same;
}

static bool are_alike(const json_t *first, const json_t *second)
{
	return first == second || json_equal(first, second);
}

/* A patched package keeps its entry in the lock file. */
static bool has_same_patches(const struct side *side)
{
	return are_alike(json_object_get(json_object_get(side->manifest, "extra"), "patches"),
		json_object_get(json_object_get(side->layout->manifest, "extra"), "patches"));
}

static bool take_packages(struct side *side, json_t *committed, struct error *error)
{
	const struct layout *layout = side->layout;
	if (has_file(committed, layout->vendor, "autoload.php"))
		return true;
	json_t *lock = layout->manifest ? read_json(committed, layout->home, "composer.lock", error) : NULL;
	json_t *todays_lock = lock ? read_json(side->today->listing, layout->home, "composer.lock", error) : NULL;
	side->has_own_packages = lock && has_file(side->today->vendor, layout->vendor, "autoload.php") &&
		!(todays_lock && lock_same_packages(lock, todays_lock) && has_same_patches(side));
	if (!side->has_own_packages)
		take_vendor(side, side->today->vendor);
	else if (!error->message)
		take_locked_packages(side, lock, error);
	json_decref(todays_lock);
	json_decref(lock);
	return !error->message;
}

/* A copy of a package of the repository is today's, or that of whichever commit filled the cache. */
static void link_local_package(struct side *side, const char *path, const char *url)
{
	const struct places *places = side->today->places;
	char *home = path_join(places->root, side->layout->home);
	char *source = places_relative(places, home, url);
	char *target = places_redirect(places, home, url);
	if (source && *source && !listing_origin(side->listing, source))
		listing_put_directory(side->listing, source);
	if (source ? strcmp(source, path) != 0 : side->has_own_packages)
		listing_put_link(side->listing, path, target);
	side->has_local_packages |= source != NULL;
	free(target);
	free(source);
	free(home);
}

static bool place_package(struct side *side, const json_t *package, struct error *error)
{
	const struct places *places = side->today->places;
	const char *place = json_string_value(json_object_get(package, "install-path"));
	const char *type, *url;
	char *directory = xformat("%s/%s/composer", places->root, side->layout->vendor);
	char *path = place ? places_relative(places, directory, place) : NULL;
	if (path && *path && json_unpack((json_t *)package, "{s{ss ss}}", "dist", "type", &type, "url", &url) == 0 &&
		strcmp(type, "path") == 0)
		link_local_package(side, path, url);
	else if (place && side->has_own_packages && !(path && path_within(path, side->layout->vendor)))
		error_note(error,
			"The commit's composer.lock differs from today's, and a plugin installs %s outside %s/. Tally cannot give the commit its own copy of that.",
			path ? path : place, side->layout->vendor_name);
	free(path);
	free(directory);
	return !error->message;
}

static bool place_packages(struct side *side, struct error *error)
{
	json_t *installed = read_installed(side, side->listing);
	const json_t *packages = json_object_get(installed, "packages");
	for (size_t i = 0; i < json_array_size(packages) && place_package(side, json_array_get(packages, i), error);
		i++)
		continue;
	json_decref(installed);
	return !error->message;
}

static bool autoloader_mentions(const struct side *side, const json_t *listing, const char *name, const char *text)
{
	struct buffer contents = {0};
	struct error ignored = {0};
	char *file = file_in(listing, side->layout->vendor, name);
	bool mentions =
		file && file_read(file, LARGEST_MAP, &contents, &ignored) && strstr(buffer_text(&contents), text);
	free(file);
	error_release(&ignored);
	buffer_release(&contents);
	return mentions;
}

static bool is_authoritative(const struct side *side, const json_t *listing)
{
	return autoloader_mentions(side, listing, "composer/autoload_real.php", "setClassMapAuthoritative(true)");
}

/* Whether the autoloader knows the repository's classes by their files, which a commit may have elsewhere. */
static bool maps_project(const struct side *side)
{
	return side->has_local_packages || json_object_get(json_object_get(side->manifest, "autoload"), "classmap") ||
		autoloader_mentions(side, side->listing, "composer/autoload_classmap.php", "=> $baseDir") ||
		is_authoritative(side, side->listing);
}

/* Only optimising puts the classes of a PSR-4 folder into the map. */
static bool is_optimized_today(const struct side *side)
{
	struct strings folders = {0};
	json_t *section = json_pack(
		"{sO*}", "psr-4", json_object_get(json_object_get(side->layout->manifest, "autoload"), "psr-4"));
	manifest_autoload_paths(section, &folders);
	bool is = false;
	for (size_t i = 0; !is && i < folders.count; i++) {
		const char *folder = folders.items[i] + (text_starts_with(folders.items[i], "./") ? 2 : 0);
		char *entry = xformat("=> $baseDir . '/%s", folder);
		is = autoloader_mentions(side, side->today->vendor, "composer/autoload_classmap.php", entry);
		free(entry);
	}
	json_decref(section);
	strings_release(&folders);
	return is;
}

static bool has_other_code(json_t *listing, const json_t *other, const char *vendor)
{
	const char *path;
	json_t *origin;
	json_object_foreach (listing, path, origin)
		if ((text_ends_with(path, ".php") || text_ends_with(path, ".inc")) && !path_within(path, vendor) &&
			!json_equal(origin, json_object_get(other, path)))
			return true;
	return false;
}

static bool has_same_section(const struct side *side, const char *name)
{
	return are_alike(json_object_get(side->manifest, name), json_object_get(side->layout->manifest, name));
}

static bool needs_autoloader(const struct side *side, const json_t *committed)
{
	json_t *today = side->today->listing;
	const char *vendor = side->layout->vendor;
	if (side->has_own_packages || side->today->vendor_is_link || !has_same_section(side, "autoload"))
		return true;
	if (has_file(committed, vendor, "autoload.php") && !has_same_section(side, "autoload-dev"))
		return true;
	return maps_project(side) &&
		(side->dependencies->expects_many_commits || has_other_code(side->listing, today, vendor) ||
			has_other_code(today, side->listing, vendor));
}

/* Composer would write through them. */
static void drop_links_to_autoloader(struct side *side)
{
	const char *path;
	json_t *origin;
	void *next;
	json_object_foreach_safe (side->listing, next, path, origin) {
		const char *inner = path_within(path, side->layout->vendor);
		if (inner && *json_string_value(origin) == ORIGIN_LINK &&
			(strcmp(inner, "autoload.php") == 0 || strcmp(inner, "composer") == 0 ||
				text_starts_with(inner, "composer/autoload_")))
			json_object_del(side->listing, path);
	}
}

/* A plugin may look at anything. */
static bool scans_for_classes(const struct side *side)
{
	const json_t *plugins = json_object_get(json_object_get(side->layout->manifest, "config"), "allow-plugins");
	return !side->manifest || side->composer.optimizes || side->has_local_packages || json_is_true(plugins) ||
		json_object_size(plugins) || json_object_get(json_object_get(side->manifest, "autoload"), "classmap");
}

/* Composer takes longer to start than a small suite takes to count. */
static bool write_autoloader(struct side *side, const json_t *committed, struct error *error)
{
	struct dependencies *dependencies = side->dependencies;
	const char *vendor = side->layout->vendor;
	bool may_keep = dependencies->expects_many_commits && !dependencies->scans_for_classes &&
		!has_file(committed, vendor, "autoload.php");
	drop_links_to_autoloader(side);
	char *installed = file_in(side->listing, vendor, "composer/installed.json");
	json_t *key = may_keep && installed ? json_pack("[Oo]", side->manifest, json_string_nocheck(installed)) : NULL;
	bool is_kept = key && kept_autoloader_take(&dependencies->kept, key, side->listing);
	bool written = mirror_update(dependencies->mirror, side->listing, error) &&
		(is_kept ||
			(composer_write_autoloader(&side->composer, error) &&
				(!key ||
					kept_autoloader_fill(
						&dependencies->kept, key, dependencies->mirror->path, vendor, error))));
	json_decref(key);
	free(installed);
	return written;
}

static bool complete(struct side *side, json_t *committed, struct error *error)
{
	struct dependencies *dependencies = side->dependencies;
	if (error->message || !take_packages(side, committed, error))
		return false;
	take_vendor(side, committed);
	if (!place_packages(side, error))
		return false;
	bool is_composers = side->layout->manifest &&
		(side->has_own_packages || has_file(side->listing, side->layout->vendor, "composer/ClassLoader.php"));
	dependencies->writes_autoloaders |= is_composers && needs_autoloader(side, committed);
	bool writes_autoloader = is_composers && dependencies->writes_autoloaders;
	side->composer.is_authoritative = writes_autoloader && is_authoritative(side, side->today->vendor);
	side->composer.optimizes = side->composer.is_authoritative || (writes_autoloader && is_optimized_today(side));
	dependencies->scans_for_classes = writes_autoloader && scans_for_classes(side);
	return writes_autoloader ? write_autoloader(side, committed, error)
				 : mirror_update(dependencies->mirror, side->listing, error);
}

bool dependencies_complete(struct dependencies *dependencies, json_t *listing, json_t *committed, struct error *error)
{
	const struct working_tree *today = dependencies->today;
	struct side side = {.dependencies = dependencies, .today = today, .layout = today->layout, .listing = listing};
	side.manifest = committed ? read_json(listing, side.layout->home, "composer.json", error)
				  : json_incref(side.layout->manifest);
	json_t *installed = read_installed(&side, today->vendor);
	side.composer = (struct composer){today->places, side.layout, side.manifest,
		.with_dev = !json_is_false(json_object_get(installed, "dev"))};
	json_decref(installed);
	bool completed = complete(&side, committed, error);
	json_decref(side.manifest);
	return completed;
}
