#include "commands/page_template.h"

#include "commands/template.h"
#include "report/json.h"

struct parts {
	const struct installation *installation;
	struct error *error;
	bool lacks_one;
	struct buffer style;
	struct buffer body;
	struct buffer library;
	struct buffer script;
	struct buffer data;
};

static void add_file(struct parts *parts, struct buffer *part, const char *folder, const char *file)
{
	static const struct placeholder none[] = {{0}};
	char *name = xformat("page/%s%s%s", folder, *folder ? "/" : "", file);
	parts->lacks_one = parts->lacks_one || !template_fill(part, parts->installation, name, none, parts->error);
	free(name);
}

static void add_charts(struct parts *parts)
{
	buffer_add(&parts->library, "<script>\n/* uPlot\n\n");
	add_file(parts, &parts->library, "uplot", "LICENSE");
	buffer_add(&parts->library, "\n*/\n");
	add_file(parts, &parts->library, "uplot", "uPlot.iife.min.js");
	buffer_add(&parts->library, "</script>");
	add_file(parts, &parts->style, "uplot", "uPlot.min.css");
	add_file(parts, &parts->style, "", "chart.css");
	add_file(parts, &parts->script, "", "units.js");
	add_file(parts, &parts->script, "", "chart.js");
}

bool page_template_fill(struct buffer *out, const struct installation *installation, const struct page_kind *kind,
	const struct buffer *data, struct error *error)
{
	struct parts parts = {.installation = installation, .error = error};
	add_file(&parts, &parts.style, "", "base.css");
	add_file(&parts, &parts.script, "", "text.js");
	add_file(&parts, &parts.script, "", "frame.js");
	if (kind->has_charts)
		add_charts(&parts);
	add_file(&parts, &parts.style, kind->folder, "style.css");
	add_file(&parts, &parts.body, kind->folder, "body.html");
	for (size_t i = 0; i < MOST_PAGE_SCRIPTS && kind->scripts[i]; i++)
		add_file(&parts, &parts.script, kind->folder, kind->scripts[i]);
	json_add_for_script(&parts.data, buffer_text(data));

	const struct placeholder placeholders[] = {{"@STYLE@", buffer_text(&parts.style)},
		{"@BODY@", buffer_text(&parts.body)}, {"@LIBRARY@", buffer_text(&parts.library)},
		{"@SCRIPT@", buffer_text(&parts.script)}, {"@DATA@", buffer_text(&parts.data)}, {0}};
	bool filled = !parts.lacks_one && template_fill(out, installation, "page/frame.html", placeholders, error);
	buffer_release(&parts.style);
	buffer_release(&parts.body);
	buffer_release(&parts.library);
	buffer_release(&parts.script);
	buffer_release(&parts.data);
	return filled;
}
