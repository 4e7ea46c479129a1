#include "revision/kept_autoloader.h"

#include "base/path.h"
#include "revision/mirror.h"

/* Without plugins, Composer writes only into its directory and into composer/ there. The context is the former. */
static enum choice choose_own_files(const char *path, const struct stat *status, void *context, struct error *error)
{
	const char *inner = path_within(path, context);
	return S_ISREG(status->st_mode) || (inner && strcmp(inner, "composer") == 0) ? CHOOSE_COPY : CHOOSE_NOTHING;
}

bool kept_autoloader_fill(
	struct kept_autoloader *kept, json_t *key, const char *tree, const char *vendor, struct error *error)
{
	struct mirror copy = {.path = xformat("%s.autoloader", tree)};
	char *directory = path_join(tree, vendor);
	json_t *written = json_object();
	kept_autoloader_release(kept);
	kept->listing = json_object();
	if (listing_scan(written, &(struct scan){directory, vendor, choose_own_files, NULL, (void *)vendor}, error) &&
		mirror_update(&copy, written, error) &&
		listing_scan(kept->listing, &(struct scan){copy.path, .listed_as = ""}, error))
		kept->key = json_incref(key);
	json_decref(written);
	free(directory);
	mirror_release(&copy);
	return kept->key;
}

bool kept_autoloader_take(const struct kept_autoloader *kept, const json_t *key, json_t *listing)
{
	if (!json_equal(kept->key, key))
		return false;
	const char *path;
	json_t *origin;
	json_object_foreach (kept->listing, path, origin)
		listing_put(listing, path, json_string_value(origin));
	return true;
}

void kept_autoloader_release(struct kept_autoloader *kept)
{
	json_decref(kept->key);
	json_decref(kept->listing);
	*kept = (struct kept_autoloader){0};
}
