#include "commands/advice.h"

#include "base/text.h"
#include "report/github.h"

static const char RESULTS[] = "tmp/tally";

static void add_option(struct buffer *out, const char *name, const char *value)
{
	if (!value)
		return;
	buffer_printf(out, " --%s=", name);
	text_quote_for_shell(out, value);
}

static void add_operand(struct buffer *out, const char *operand)
{
	buffer_add(out, operand[0] == '-' ? " ./" : " ");
	text_quote_for_shell(out, operand);
}

/* The paths are left out where the command finds those benchmarks without them. */
static void add_paths(struct buffer *out, const struct project *project)
{
	const struct strings *given = &project->selection.paths;
	struct strings known = {0};
	bool needed = !project_known_paths(project, &known) || !project_paths_lie_in(given, &known);
	for (size_t i = 0; needed && i < given->count; i++)
		add_operand(out, given->items[i]);
	strings_release(&known);
}

static void begin_command(struct buffer *out, const struct project *project, const char *command)
{
	text_quote_for_shell(out, project->installation.command);
	buffer_printf(out, " %s", command);
	add_option(out, "config", project->arguments->config);
	add_option(out, "on", project->configuration.on);
}

static void begin_run(struct buffer *out, const struct project *project)
{
	begin_command(out, project, "run");
	add_option(out, "engine", project->arguments->engine);
	add_option(out, "metrics", project->arguments->metrics);
	add_paths(out, project);
}

char *advice_rerun(const struct project *project)
{
	struct buffer out = {0};
	begin_run(&out, project);
	buffer_add(&out, project->arguments->verify ? " --verify" : "");
	return buffer_detach(&out);
}

/* Returns where the results are after the commands that it adds. */
static const char *obtain_results(struct buffer *out, const struct project *project, const char *kept, bool rebaselines)
{
	bool is_whole = project->shard.total == 1 && !(rebaselines && project->selection.filters.count);
	char *download = kept ? github_download_command(RESULTS) : NULL;
	if (download) {
		buffer_printf(out, "%s\n", download);
	} else if (kept && is_whole) {
		return kept;
	} else {
		begin_run(out, project);
		buffer_printf(out, " --output=%s\n", RESULTS);
	}
	free(download);
	return RESULTS;
}

char *advice_accept(const struct project *project, const char *kept, bool rebaselines)
{
	struct buffer out = {0};
	const char *results = obtain_results(&out, project, kept, rebaselines);
	begin_command(&out, project, "accept");
	buffer_add(&out, rebaselines ? " --rebaseline" : "");
	add_operand(&out, results);
	add_paths(&out, project);
	return buffer_detach(&out);
}
