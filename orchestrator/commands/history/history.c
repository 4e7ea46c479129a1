#include <unistd.h>

#include "base/text.h"
#include "cli/parse.h"
#include "commands/history/view.h"
#include "report/history_report.h"
#include "report/markdown.h"
#include "report/terminal.h"

enum {
	USUAL_RUNS = 10,
	MOST_RUNS = 1000000
};

static bool has_format(const struct arguments *arguments, const char *format)
{
	return arguments->format && strcmp(arguments->format, format) == 0;
}

bool history_wants_json(const struct arguments *arguments)
{
	return has_format(arguments, "json");
}

void history_lay_out(struct buffer *out, const struct arguments *arguments, struct composer composer)
{
	if (has_format(arguments, "markdown")) {
		markdown_render_within(out, composer, SIZE_MAX);
		return;
	}
	struct terminal terminal = terminal_open(stdout);
	struct document document = {0};
	composer.compose(&document, composer.report, (struct room){.cases = SIZE_MAX});
	terminal_render(&terminal, out, &document);
	document_release(&document);
}

static void explain_emptiness(struct buffer *out, const struct history_report *report, const char *file)
{
	const struct timeline *timeline = report->timeline;
	char *what = timeline->runs.count
		? xformat("No results%s%s to show.", timeline->line ? " of " : "", timeline->line ? timeline->line : "")
		: xstrdup("This project has no history yet.");
	text_indent(out, "", what);
	free(what);
	if (file && access(file, F_OK) != 0)
		buffer_add(out, "The file that --history names does not exist.\n");
	for (size_t i = 0; i < report->notes->count; i++)
		text_indent(out, "", report->notes->items[i]);
	buffer_add(out, "\"tally run\", \"time\" and \"load\" record results; \"replay\" adds old commits.\n");
}

static bool read_most_runs(const char *text, size_t *most, struct error *error)
{
	unsigned count = USUAL_RUNS;
	bool is_all = text && strcmp(text, "all") == 0;
	bool is_valid = !text || is_all || arguments_read_count("--top", text, MOST_RUNS, &count, error);
	*most = is_all ? SIZE_MAX : count;
	return is_valid;
}

static bool show(const struct project *project, const char *directory, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	struct terminal terminal = terminal_open(stdout);
	struct timeline timeline = {0};
	struct strings notes = {0};
	struct buffer out = {0};
	struct history_report report = {
		&timeline, &notes, arguments->metric, .shows_every_metric = project->selection.filters.count};
	if (arguments->threshold)
		return error_set(error, "--threshold needs --drift.");
	if (read_most_runs(arguments->top, &report.most_runs, error) &&
		timeline_load(&timeline, directory, arguments, &project->selection.filters, error)) {
		timeline_add_notes(&timeline, arguments, &notes);
		if (history_wants_json(arguments))
			history_render_json(&out, &report);
		else if (timeline.tracks.count)
			history_lay_out(&out, arguments, composer_of_history(&report));
		else
			explain_emptiness(&out, &report, arguments->history);
		terminal_write(&terminal, &out, error);
	}
	strings_release(&notes);
	timeline_release(&timeline);
	return !error->message;
}

enum exit_code command_history(struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	if (!project_read_selection(project, arguments->operands.count, error))
		return EXIT_INVALID;
	strings_extend(&project->selection.filters, &arguments->operands);
	char *directory = project_find_directory(project, error);
	enum exit_code code = EXIT_INVALID;
	if (directory && arguments->drift)
		code = history_drift(project, directory, error);
	else if (directory && show(project, directory, error))
		code = EXIT_PASSED;
	free(directory);
	return code;
}
