#include "revision/manifest.h"

#include <fcntl.h>

#include "base/files.h"

enum {
	LARGEST_FILE = 64 << 20
};

static const char TALLY[] = "tally/tally";
static const char *const package_lists[] = {"packages", "packages-dev"};

json_t *manifest_read(const char *path, const char *name, struct error *error)
{
	struct buffer text = {0};
	json_error_t problem;
	json_t *document = NULL;
	if (file_read(path, LARGEST_FILE, &text, error) &&
		!(document = json_loadb(buffer_text(&text), text.length, 0, &problem)))
		error_note(error, "%s is not valid JSON: %s in line %d.", name, problem.text, problem.line);
	buffer_release(&text);
	if (!document || json_is_object(document))
		return document;
	error_note(error, "%s does not hold a JSON object.", name);
	json_decref(document);
	return NULL;
}

bool manifest_write(const char *path, const json_t *document, struct error *error)
{
	char *text = json_dumps(document, JSON_INDENT(4));
	bool written = file_write(path, O_EXCL, &(struct buffer){text, strlen(text), 0}, error);
	free(text);
	return written;
}

static void add_texts(json_t *value, struct strings *texts)
{
	const char *key;
	json_t *inner;
	if (json_is_string(value))
		strings_add(texts, json_string_value(value));
	for (size_t i = 0; i < json_array_size(value); i++)
		add_texts(json_array_get(value, i), texts);
	json_object_foreach (value, key, inner)
		add_texts(inner, texts);
}

void manifest_autoload_paths(json_t *section, struct strings *paths)
{
	static const char *const kinds[] = {"psr-4", "psr-0", "classmap", "files"};
	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		add_texts(json_object_get(section, kinds[i]), paths);
}

static bool is_tally(const json_t *package)
{
	const char *name = json_string_value(json_object_get(package, "name"));
	return name && strcmp(name, TALLY) == 0;
}

json_t *manifest_locked_packages(const json_t *lock)
{
	json_t *packages = json_array();
	for (size_t i = 0; i < COUNT_OF(package_lists); i++) {
		const json_t *list = json_object_get(lock, package_lists[i]);
		for (size_t j = 0; j < json_array_size(list); j++)
			if (!is_tally(json_array_get(list, j)))
				json_array_append(packages, json_array_get(list, j));
	}
	return packages;
}

void manifest_drop_tally(json_t *document)
{
	json_object_del(json_object_get(document, "require"), TALLY);
	json_object_del(json_object_get(document, "require-dev"), TALLY);
	for (size_t i = 0; i < COUNT_OF(package_lists); i++) {
		json_t *list = json_object_get(document, package_lists[i]);
		for (size_t j = json_array_size(list); j--;)
			if (is_tally(json_array_get(list, j)))
				json_array_remove(list, j);
	}
}
