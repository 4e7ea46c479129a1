#include "base/files.h"
#include "base/path.h"
#include "base/replacement.h"
#include "base/text.h"
#include "commands/commands.h"
#include "commands/page_file.h"
#include "commands/page_template.h"
#include "report/history_page.h"
#include "report/history_words.h"
#include "report/terminal.h"

/* A page of more could be too long a text for a browser's scripts. */
enum {
	MOST_RESULTS = 5000000
};

static const char USUAL_FILE[] = "tmp/tally-history.html";

static const struct page_kind history_page = {
	.folder = "history",
	.scripts = {"packing.js", "model.js", "view.js", "overview.js", "marks.js", "timeline.js", "growth.js",
		"case.js", "main.js"},
	.has_charts = true,
};

static bool check_size(const struct timeline *timeline, struct error *error)
{
	size_t results = 0;
	for (size_t i = 0; i < timeline->tracks.count; i++)
		results += timeline->tracks.items[i].count;
	return results <= MOST_RESULTS ||
		error_set(error, "A page holds at most %d results, and these are %zu. Add a filter or --since.",
			MOST_RESULTS, results);
}

static bool write_page(const struct project *project, const char *directory, const struct timeline *timeline,
	const char *path, struct error *error)
{
	/* The page tells in its own words what it keeps apart, since its reader can join that. */
	struct timeline noted = *timeline;
	noted.kept_apart = 0;
	struct strings notes = {0};
	timeline_add_notes(&noted, project->arguments, &notes);

	struct buffer data = {0};
	struct buffer html = {0};
	char *folder = path_directory(path);
	const char *slash = strrchr(directory, '/');
	history_page_encode(&data, timeline, slash && slash[1] ? slash + 1 : directory, &notes);
	bool written = page_template_fill(&html, &project->installation, &history_page, &data, error) &&
		directory_make(folder, error) && file_replace(path, &html, error);
	free(folder);
	strings_release(&notes);
	buffer_release(&data);
	buffer_release(&html);
	return written;
}

static size_t count_cases(const struct timeline *timeline)
{
	json_t *ids = json_object();
	for (size_t i = 0; i < timeline->tracks.count; i++)
		json_object_set_new_nocheck(ids, timeline->tracks.items[i].case_id, json_true());
	size_t count = json_object_size(ids);
	json_decref(ids);
	return count;
}

/* Uncommitted changes have a station of their own, after their commit's. */
static size_t count_commits(const struct timeline *timeline)
{
	size_t count = 0;
	const char *before = NULL;
	for (size_t i = 0; i < timeline->stations.count; i++) {
		const char *commit = timeline->stations.items[i].commit;
		count += !commit || !before || strcmp(commit, before) != 0;
		before = commit;
	}
	return count;
}

static bool announce(
	const struct timeline *timeline, const struct strings *notes, const char *path, struct error *error)
{
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	size_t cases = count_cases(timeline);
	size_t stations = count_commits(timeline);
	if (cases)
		buffer_printf(&out, "Drew %zu case%s over %zu %s%s.\n", cases, text_plural(cases), stations,
			timeline->line ? "commit" : "run", text_plural(stations));
	else
		buffer_add(&out, "There are no results to draw. \"tally run\", \"time\" and \"load\" record them.\n");
	for (size_t i = 0; i < notes->count; i++)
		text_indent(&out, "", notes->items[i]);
	buffer_add(&out, "Page: ");
	text_escape(&out, path, strlen(path), TEXT_LINE);
	buffer_add(&out, "\n");
	return terminal_write(&terminal, &out, error);
}

static bool draw(const struct project *project, const char *directory, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	char *usual = path_join(directory, USUAL_FILE);
	const char *path = arguments->output ? arguments->output : path_shown(usual);
	struct timeline timeline = {0};
	struct strings notes = {0};
	bool drawn = page_file_check(path, arguments->output, error) &&
		timeline_load(&timeline, directory, arguments, &project->selection.filters, error) &&
		check_size(&timeline, error);
	if (drawn) {
		timeline_add_notes(&timeline, arguments, &notes);
		drawn = write_page(project, directory, &timeline, path, error) &&
			announce(&timeline, &notes, path, error);
	}
	strings_release(&notes);
	timeline_release(&timeline);
	free(usual);
	return drawn;
}

enum exit_code command_graph(struct project *project, struct error *error)
{
	const struct strings *filters = &project->arguments->operands;
	if (!installation_read(&project->installation, error) ||
		!project_read_selection(project, filters->count, error))
		return EXIT_INVALID;
	strings_extend(&project->selection.filters, filters);
	char *directory = project_find_directory(project, error);
	bool drawn = directory && draw(project, directory, error);
	free(directory);
	return drawn ? EXIT_PASSED : EXIT_INVALID;
}
