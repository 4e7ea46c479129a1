#include "discover/phpbench.h"

#include "base/files.h"
#include "base/path.h"
#include "discover/find.h"

enum {
	LARGEST_SOURCE = 64 << 20
};

const char *phpbench_file_in(const char *directory)
{
	static const char *const names[] = {"phpbench.json", "phpbench.json.dist"};
	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (path_has_entry(directory, names[i]))
			return names[i];
	return NULL;
}

static bool names_tally(const char *file)
{
	struct buffer text = {0};
	struct error ignored = {0};
	bool names = file_read(file, LARGEST_SOURCE, &text, &ignored) && strstr(buffer_text(&text), "Tally\\");
	error_release(&ignored);
	buffer_release(&text);
	return names;
}

void phpbench_add_tallys_own(struct strings *paths, const char *usual)
{
	struct strings roots = {0};
	struct strings files = {0};
	struct error ignored = {0};
	for (size_t i = 0; i < paths->count; i++)
		strings_take(&roots, path_resolve(paths->items[i]));
	find_benchmark_files(usual, NULL, FIND_BENCH_FILES, &files, &ignored);
	strings_sort(&files);
	for (size_t i = 0; i < files.count; i++) {
		size_t root = 0;
		while (root < roots.count && !path_within(files.items[i], roots.items[root]))
			root++;
		if (root == roots.count && names_tally(files.items[i]))
			strings_add(paths, files.items[i]);
	}
	error_release(&ignored);
	strings_release(&files);
	strings_release(&roots);
}
