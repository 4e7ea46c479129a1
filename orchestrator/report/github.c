#include "report/github.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/text.h"
#include "base/variable.h"
#include "report/annotations.h"
#include "report/markdown.h"
#include "report/terminal.h"
#include "report/timing_compose.h"
#include "report/timing_findings.h"

/* GitHub drops a larger summary whole. */
enum {
	LARGEST_SUMMARY = 1 << 20
};

static bool is_active(void)
{
	const char *actions = getenv("GITHUB_ACTIONS");
	return actions && strcmp(actions, "true") == 0;
}

static bool write_summary(struct composer composer, struct error *error)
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
	markdown_render_within(&out, composer, LARGEST_SUMMARY - used);
	bool written = file_write(path, O_APPEND, &out, error);
	buffer_release(&out);
	return written;
}

/* Releases the findings. */
static bool publish(struct composer composer, struct findings findings, FILE *log, struct error *error)
{
	bool summarised = write_summary(composer, error);
	struct terminal terminal = terminal_open(log);
	struct buffer out = {0};
	annotations_render(&out, &findings);
	findings_release(&findings);
	return terminal_write(&terminal, &out, error) && summarised;
}

bool github_publish(const struct report *report, FILE *log, struct error *error)
{
	return !is_active() || report->is_shard ||
		publish(composer_of_counts(report), findings_collect(report), log, error);
}

bool github_publish_times(const struct timing_report *report, FILE *log, struct error *error)
{
	return !is_active() || publish(composer_of_times(report), timing_findings_collect(report), log, error);
}

bool github_publish_findings(struct composer composer, struct findings findings, FILE *log, struct error *error)
{
	if (is_active())
		return publish(composer, findings, log, error);
	findings_release(&findings);
	return true;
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
