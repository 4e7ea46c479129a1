#include "revision/reach.h"

#include <unistd.h>

#include "base/path.h"
#include "base/text.h"
#include "measure/class_hooks.h"
#include "process/git_command.h"

/*
 * No extension opens these behind PHP's back, as some do with databases, archives, catalogues, keys and images.
 * A .txt file may be any of those.
 */
static const char *const plain_endings[] = {".php", ".inc", ".phtml", ".phpt", ".stub", ".twig", ".latte", ".md",
	".rst", ".json", ".lock", ".yml", ".yaml", ".neon", ".xml", ".dist", ".html", ".css", ".scss", ".js", ".ts",
	".vue", ".sh", ".gitignore", ".editorconfig", "CHANGELOG", "Dockerfile", "LICENSE", "Makefile", "README"};

/* With the links followed as far as it exists. The caller frees it. */
static char *resolve_existing_part(const char *path)
{
	char *part = xstrdup(path), *real;
	while (!(real = realpath(part, NULL)) && path_climb(&part))
		continue;
	const char *rest = path_within(path, part);
	char *resolved = real && rest && *rest ? path_join(real, rest) : xstrdup(real && rest ? real : path);
	free(real);
	free(part);
	return resolved;
}

/* Another case may have made it from sources that this one never opens. */
static bool is_generated(const struct stage *stage, const char *file)
{
	const char *path = path_within(file, stage->places.tree);
	bool is_foreign = path
		? *path && !listing_origin(stage->listing, path) && layout_role(&stage->layout, path) != ROLE_VENDOR
		: path_within(file, stage->temporary_directory) && strcmp(file, stage->temporary_directory) != 0;
	return is_foreign && access(file, F_OK) == 0;
}

static bool add_files(json_t *paths, const struct stage *stage, const struct strings *files)
{
	bool is_traced = true;
	for (size_t i = 0; i < files->count; i++) {
		char *file = resolve_existing_part(files->items[i]);
		const char *top = path_within(file, stage->places.tree) ? stage->places.tree : stage->places.root;
		char *path = places_relative(&(struct places){.root = (char *)top}, "/", file);
		if (path)
			json_object_set_new_nocheck(paths, path, json_true());
		is_traced = is_traced && !is_generated(stage, file);
		free(path);
		free(file);
	}
	return is_traced;
}

void reach_trace(struct reach *reach, const struct stage *stage, const struct bench_case *result)
{
	const struct footprint *footprint = &result->footprint;
	reach_release(reach);
	reach->written = json_object();
	if (!add_files(reach->written, stage, &footprint->written) || !footprint->is_known ||
		footprint->starts_programs || footprint->has_preloaded_code || class_needs_solitude(result->benchmark))
		return;
	json_t *paths = json_copy(reach->written);
	if (add_files(paths, stage, &footprint->read) && add_files(paths, stage, &footprint->listed))
		reach->paths = json_incref(paths);
	json_decref(paths);
}

void reach_release(struct reach *reach)
{
	json_decref(reach->paths);
	json_decref(reach->written);
	*reach = (struct reach){0};
}

bool reach_meets(const struct reach *reach, json_t *paths)
{
	const char *path;
	json_t *ignored;
	json_object_foreach (paths, path, ignored)
		if (json_object_get(reach->paths, path))
			return true;
	return false;
}

static bool is_plain(const char *path)
{
	for (size_t i = 0; i < COUNT_OF(plain_endings); i++)
		if (text_ends_with(path, plain_endings[i]))
			return true;
	return false;
}

static bool moves_autoloader(const struct stage *stage, const char *path)
{
	const char *name = *stage->layout.home ? path_within(path, stage->layout.home) : path;
	return layout_role(&stage->layout, path) == ROLE_VENDOR ||
		(name && (strcmp(name, "composer.json") == 0 || strcmp(name, "composer.lock") == 0)) ||
		(stage->dependencies.scans_for_classes &&
			(text_ends_with(path, ".php") || text_ends_with(path, ".inc")));
}

/*
 * The modes are git's, like ":100644 100644". Too many functions tell unseen whether a file is there or may be run:
 * chdir(), those of SplFileInfo, any on a dangling link. So only a plain file's content can leave a case alone.
 */
static bool changes_only_content(const char *modes)
{
	return text_starts_with(modes, ":100644 100644 ") || text_starts_with(modes, ":100755 100755 ");
}

static void add_difference(
	struct differences *differences, const struct stage *stage, const char *modes, const char *path)
{
	if (layout_role(&stage->layout, path) == ROLE_TODAY)
		return;
	differences->concerns_all |= !changes_only_content(modes) || !is_plain(path) || moves_autoloader(stage, path);
	strings_add(&differences->paths, path);
}

void differences_read(struct differences *differences, const struct stage *stage, const char *from, const char *to)
{
	struct buffer answer = {0};
	*differences = (struct differences){0};
	differences->concerns_all = !git_answers(stage->places.root,
		WORDS("diff-tree", "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=none", from, to, "--"),
		&answer);
	const char *modes = NULL;
	for (size_t at = 0; !differences->concerns_all && at < answer.length;) {
		const char *field = answer.bytes + at;
		at += strlen(field) + 1;
		if (modes)
			add_difference(differences, stage, modes, field);
		modes = modes ? NULL : field;
	}
	buffer_release(&answer);
}

bool differences_concern(const struct differences *differences, const struct reach *reach)
{
	if (!reach->paths || differences->concerns_all)
		return true;
	for (size_t i = 0; i < differences->paths.count; i++)
		if (json_object_get(reach->paths, differences->paths.items[i]))
			return true;
	return false;
}

void differences_release(struct differences *differences)
{
	strings_release(&differences->paths);
}
