#include "report/github.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/text.h"
#include "base/variable.h"
#include "report/annotations.h"
#include "report/markdown.h"
#include "report/terminal.h"

/* GitHub drops a larger summary whole. */
enum {
	LARGEST_SUMMARY = 1 << 20
};

static bool is_active(void)
{
	const char *actions = getenv("GITHUB_ACTIONS");
	return actions && strcmp(actions, "true") == 0;
}

static bool write_summary(const struct report *report, struct error *error)
{
	const char *path = variable_value("GITHUB_STEP_SUMMARY");
	if (!path)
		return true;
	/* Other commands of the step write to the same file, and may have left a paragraph open. */
	struct stat status;
	size_t used = stat(path, &status) == 0 ? (size_t)status.st_size : 0;
	if (used + 2 >= LARGEST_SUMMARY)
		return true;
	struct buffer out = {0};
	buffer_add(&out, used ? "\n\n" : "");
	markdown_render_within(&out, report, LARGEST_SUMMARY - used);
	bool written = file_write(path, O_APPEND, &out, error);
	buffer_release(&out);
	return written;
}

bool github_publish(const struct report *report, FILE *log, struct error *error)
{
	if (!is_active() || report->is_shard)
		return true;
	bool summarised = write_summary(report, error);
	struct terminal terminal = terminal_open(log);
	struct buffer out = {0};
	annotations_render(&out, report);
	return terminal_write(&terminal, &out, error) && summarised;
}

char *github_download_command(const char *directory)
{
	const char *run = getenv("GITHUB_RUN_ID");
	const char *repository = getenv("GITHUB_REPOSITORY");
	if (!is_active() || !run || !repository)
		return NULL;
	/* gh overwrites nothing, and the results of an earlier run would not belong with these. */
	struct buffer out = {0};
	buffer_add(&out, "rm -rf ");
	text_quote_for_shell(&out, directory);
	buffer_add(&out, "\ngh run download ");
	text_quote_for_shell(&out, run);
	buffer_add(&out, " -R ");
	text_quote_for_shell(&out, repository);
	buffer_add(&out, " -p 'tally-*' -D ");
	text_quote_for_shell(&out, directory);
	return buffer_detach(&out);
}
