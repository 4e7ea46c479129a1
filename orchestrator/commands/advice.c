#include "commands/advice.h"

#include "base/path.h"
#include "base/text.h"
#include "discover/discovery.h"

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

static bool is_within_any(const char *path, const struct strings *roots)
{
	char *real = realpath(path, NULL);
	bool within = false;
	for (size_t i = 0; real && !within && i < roots->count; i++) {
		char *root = realpath(roots->items[i], NULL);
		within = root && path_within(real, root);
		free(root);
	}
	free(real);
	return within;
}

/* The paths are left out where the command finds those benchmarks without them. */
static void add_paths(struct buffer *out, const struct project *project)
{
	const struct strings *given = &project->arguments->operands;
	const struct configuration *configuration = &project->configuration;
	struct strings defaults = {0};
	discovery_default_paths(configuration, &defaults);
	bool needed = !configuration->paths.count && strcmp(defaults.items[0], configuration->directory) == 0;
	for (size_t i = 0; i < given->count; i++)
		needed |= !is_within_any(given->items[i], &defaults);
	for (size_t i = 0; needed && i < given->count; i++)
		add_operand(out, given->items[i]);
	strings_release(&defaults);
}

static void begin_command(struct buffer *out, const struct project *project, const char *command)
{
	text_quote_for_shell(out, project->installation.command);
	buffer_printf(out, " %s", command);
	add_option(out, "config", project->arguments->config);
}

char *advice_rerun(const struct project *project)
{
	struct buffer out = {0};
	begin_command(&out, project, "run");
	add_option(&out, "engine", project->arguments->engine);
	add_paths(&out, project);
	return buffer_detach(&out);
}

char *advice_accept(const struct project *project)
{
	const char *results = project->arguments->output;
	struct buffer out = {0};
	if (!results) {
		char *rerun = advice_rerun(project);
		buffer_printf(&out, "%s --output=%s\n", rerun, RESULTS);
		free(rerun);
	}
	begin_command(&out, project, "accept");
	add_operand(&out, results ? results : RESULTS);
	add_paths(&out, project);
	return buffer_detach(&out);
}
