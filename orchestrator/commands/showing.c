#include "commands/showing.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/path.h"
#include "base/replacement.h"
#include "base/text.h"
#include "cli/parse.h"
#include "commands/page_template.h"
#include "report/json.h"

enum {
	DOCUMENT_VERSION = 1,
	USUAL_ROWS = 20
};

/* Beside tmp/tally and not in it, since the advice after a failed CI run removes that directory. */
static const char USUAL_DIRECTORY[] = "tmp/tally-profiles";

static const struct page_kind profile_page = {
	.folder = "profile", .scripts = {"model.js", "colors.js", "graph.js", "table.js", "main.js"}};

static bool is_choice(const char *value, const char *choice)
{
	return value && strcmp(value, choice) == 0;
}

bool showing_open(struct showing *showing, const struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	*showing = (struct showing){
		.project = project,
		.listing.metric = is_choice(arguments->metric, "cycles") ? METRIC_CYCLES : METRIC_INSTRUCTIONS,
		.terminal = terminal_open(!arguments->format || is_choice(arguments->format, "text") ? stdout : stderr),
		.cases = is_choice(arguments->format, "json") ? json_array() : NULL,
	};
	if (is_choice(arguments->sort, "inclusive"))
		showing->listing.sort_key = SORT_BY_INCLUSIVE;
	if (is_choice(arguments->sort, "calls"))
		showing->listing.sort_key = SORT_BY_CALLS;
	bool shows_all = arguments->top ? is_choice(arguments->top, "all") : showing->cases != NULL;
	unsigned most = USUAL_ROWS;
	if (arguments->top && !shows_all &&
		!arguments_read_count("--top", arguments->top, MOST_PROFILED_FUNCTIONS, &most, error))
		return false;
	showing->listing.most = shows_all ? SIZE_MAX : most;
	return true;
}

bool showing_make_directory(struct showing *showing, struct error *error)
{
	const char *named = showing->project->arguments->output;
	char *usual = path_join(showing->project->configuration.directory, USUAL_DIRECTORY);
	showing->directory = xstrdup(named ? named : path_shown(usual));
	free(usual);
	return directory_make(showing->directory, error) &&
		(access(showing->directory, W_OK) == 0 ||
			error_set(error, "Cannot write to %s: %s. Name another directory with --output.",
				showing->directory, strerror(errno)));
}

char *showing_write_file(const struct showing *showing, const char *stem, const char *suffix,
	const struct buffer *contents, struct error *error)
{
	char *name = xformat("%s%s", stem, suffix);
	char *path = path_join(showing->directory, name);
	free(name);
	/* The directory may be that of a stranger's results. */
	struct stat status;
	if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode))
		error_note(error, "%s is a link, so Tally does not write to it.", path);
	else if (file_replace(path, contents, error))
		return path;
	free(path);
	return NULL;
}

char *showing_write_page(const struct showing *showing, const char *stem, const char *suffix, const struct page *page,
	struct error *error)
{
	struct buffer data = {0};
	struct buffer html = {0};
	char *path = NULL;
	page_encode(&data, page);
	if (page_template_fill(&html, &showing->project->installation, &profile_page, &data, error))
		path = showing_write_file(showing, stem, suffix, &html, error);
	buffer_release(&data);
	buffer_release(&html);
	return path;
}

void showing_add_heading(const struct showing *showing, struct buffer *out, const char *title, bool is_first)
{
	struct document document = {0};
	document_add(&document, BLOCK_HEADING, TONE_PLAIN, "%s", title);
	buffer_add(out, is_first ? "" : "\n");
	terminal_render(&showing->terminal, out, &document);
	document_release(&document);
}

void showing_add_fact(struct buffer *out, const char *label, const char *text)
{
	buffer_printf(out, "%s:%*s", label, (int)(sizeof "Profile" - strlen(label)), "");
	text_escape(out, text, strlen(text), TEXT_LINE);
	buffer_add(out, "\n");
}

bool showing_finish(struct showing *showing, struct error *error)
{
	if (!showing->cases)
		return true;
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	json_append(&out, json_pack("{si sO}", "version", DOCUMENT_VERSION, "cases", showing->cases));
	return terminal_write(&terminal, &out, error);
}

void showing_release(struct showing *showing)
{
	json_decref(showing->cases);
	free(showing->directory);
}
