#include "report/github.h"

#include "base/text.h"

static bool is_active(void)
{
	const char *actions = getenv("GITHUB_ACTIONS");
	return actions && strcmp(actions, "true") == 0;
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
