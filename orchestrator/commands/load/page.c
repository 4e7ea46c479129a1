#include "commands/load/page.h"

#include "base/files.h"
#include "base/path.h"
#include "base/replacement.h"
#include "base/text.h"
#include "commands/page_file.h"
#include "commands/page_template.h"
#include "report/load_page.h"

static const struct page_kind load_page = {"load", {"curves.js", "route.js", "main.js"}, true};

bool load_page_check(const char *path, bool is_named, struct error *error)
{
	return text_ends_with(path, ".json")
		? error_set(error, "--output names the HTML page. For JSON, use --save or redirect --format=json.")
		: page_file_check(path, is_named, error);
}

bool load_page_write(const char *path, const struct load_report *report, const struct installation *installation,
	struct error *error)
{
	struct buffer data = {0};
	struct buffer html = {0};
	char *folder = path_directory(path);
	load_page_encode(&data, report);
	bool written = page_template_fill(&html, installation, &load_page, &data, error) &&
		directory_make(folder, error) && file_replace(path, &html, error);
	free(folder);
	buffer_release(&html);
	buffer_release(&data);
	return written;
}
