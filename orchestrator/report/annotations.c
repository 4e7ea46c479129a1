#include "report/annotations.h"

#include "base/path.h"
#include "base/text.h"

/* GitHub's limits. The first is for each severity in a step. */
enum {
	MOST_ANNOTATIONS = 10,
	LONGEST_TITLE = 255,
	LONGEST_TEXT = 4096
};

static const char *const commands[SEVERITY_COUNT] = {"error", "warning", "notice"};
static const char IN_MESSAGE[] = "%\n";
static const char IN_PROPERTY[] = "%\n:,";

static void add_encoded(struct buffer *out, const char *text, size_t most, const char *special)
{
	struct buffer escaped = {0};
	text_escape(&escaped, text, strlen(text), TEXT_LINES);
	text_shorten(&escaped, most);
	for (const char *at = buffer_text(&escaped); *at; at++) {
		if (strchr(special, *at))
			buffer_printf(out, "%%%02X", *at);
		else
			buffer_append(out, at, 1);
	}
	buffer_release(&escaped);
}

static void add_properties(struct buffer *out, const struct finding *finding, const char *root)
{
	const char *file = finding->file ? path_within(finding->file, root) : NULL;
	if (file) {
		buffer_add(out, "file=");
		add_encoded(out, file, LONGEST_TEXT, IN_PROPERTY);
		buffer_printf(out, ",line=%d,", finding->line);
	}
	char *title = xformat("Benchmark %s: %s", finding->verdict, finding->subject);
	buffer_add(out, "title=");
	add_encoded(out, title, LONGEST_TITLE, IN_PROPERTY);
	free(title);
}

static void add_annotation(struct buffer *out, const struct finding *finding, const char *root)
{
	buffer_printf(out, "::%s ", commands[finding->severity]);
	if (finding->verdict)
		add_properties(out, finding, root);
	else
		buffer_add(out, "title=Benchmarks");
	buffer_add(out, "::");
	add_encoded(out, finding->message, LONGEST_TEXT, IN_MESSAGE);
	buffer_add(out, "\n");
}

void annotations_render(struct buffer *out, const struct findings *findings)
{
	char *root = findings_root("GITHUB_WORKSPACE");
	size_t left[SEVERITY_COUNT] = {0}, written[SEVERITY_COUNT] = {0};
	for (size_t i = 0; i < findings->count; i++)
		left[findings->items[i].severity]++;
	for (size_t i = 0; i < findings->count; i++) {
		enum severity severity = findings->items[i].severity;
		size_t number = ++written[severity];
		if (number < MOST_ANNOTATIONS || (number == MOST_ANNOTATIONS && left[severity] == 1))
			add_annotation(out, &findings->items[i], root);
		else if (number == MOST_ANNOTATIONS)
			buffer_printf(out, "::%s title=Benchmarks::And %zu more. See the job summary.\n",
				commands[severity], left[severity]);
		left[severity]--;
	}
	free(root);
}
