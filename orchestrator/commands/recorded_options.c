#include "commands/recorded_options.h"

#include "base/text.h"
#include "load/route_name.h"
#include "report/json.h"
#include "results/lock.h"
#include "results/redact.h"

static const char MASK[] = "***";

json_t *recorded_text(const struct project *project, const char *text)
{
	char *redacted = redact_text(text, &project->configuration.environment_variables);
	json_t *string = json_text(redacted);
	free(redacted);
	return string;
}

json_t *recorded_texts(const struct project *project, const struct strings *texts)
{
	json_t *list = texts->count ? json_array() : NULL;
	for (size_t i = 0; i < texts->count; i++)
		json_array_append_new(list, recorded_text(project, texts->items[i]));
	return list;
}

/* Their options take no secrets. Any other command is held to take some. */
static bool is_kept_as_typed(enum command command)
{
	return command == COMMAND_RUN || command == COMMAND_TIME || command == COMMAND_REPLAY;
}

/* The list is of what may be shown, so that a new option is masked until someone has thought about it. */
static bool is_harmless(const char *option)
{
	static const char *const names[] = {"config", "method", "body-file", "status", "http", "ca-file", "timeout",
		"workers", "max-connections", "io-delay", "phase", "min-rps", "max-p99", "expire", "save", "compare",
		"output", "format", "history", "tag"};
	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (strcmp(option, names[i]) == 0)
			return true;
	return false;
}

/* The caller frees it. */
static char *mask(const char *option, const char *value)
{
	if (strcmp(option, "app") == 0)
		return route_name(value);
	size_t name = strcspn(value, ": ");
	if (strcmp(option, "header") == 0 && value[name] == ':')
		return xformat("%.*s: %s", (int)name, value, MASK);
	return xstrdup(is_harmless(option) ? value : MASK);
}

static json_t *describe_value(const struct project *project, const char *option, const char *value)
{
	char *masked = is_kept_as_typed(project->arguments->command) ? xstrdup(value) : mask(option, value);
	json_t *described = recorded_text(project, masked);
	free(masked);
	return described;
}

/* NULL if it was not given. */
static json_t *describe_option(const struct project *project, const struct option_entry *option)
{
	const void *field = (const char *)project->arguments + option->field;
	if (!option_is_given(option, project->arguments))
		return NULL;
	if (option->kind == OPTION_FLAG)
		return json_true();
	if (option->kind == OPTION_VALUE)
		return describe_value(project, option->name, *(const char *const *)field);
	const struct strings *values = field;
	json_t *list = json_array();
	for (size_t i = 0; i < values->count; i++)
		json_array_append_new(list, describe_value(project, option->name, values->items[i]));
	return list;
}

static json_t *describe_options(const struct project *project)
{
	json_t *options = json_object();
	for (const struct option_entry *option = option_table; option->name; option++)
		if (option_applies(option, project->arguments->command))
			json_object_set_new(options, option->name, describe_option(project, option));
	return options;
}

static void add_word(struct buffer *line, const struct project *project, const char *word)
{
	json_t *shown = recorded_text(project, word);
	buffer_add(line, " ");
	text_quote_for_shell(line, json_string_value(shown));
	json_decref(shown);
}

static void add_option(struct buffer *line, const char *name, const json_t *value)
{
	for (size_t i = 0; i < json_array_size(value); i++)
		add_option(line, name, json_array_get(value, i));
	if (!json_is_array(value))
		buffer_printf(line, " --%s", name);
	if (json_is_string(value)) {
		buffer_add(line, "=");
		text_quote_for_shell(line, json_string_value(value));
	}
}

/* It is made from what was parsed, so no way to spell an option gets past the masks. */
static void add_masked_words(struct buffer *line, const struct project *project)
{
	const struct arguments *arguments = project->arguments;
	buffer_printf(line, " %s", command_table[arguments->command].name);
	for (size_t i = 0; i < arguments->operands.count; i++) {
		char *name = route_name(arguments->operands.items[i]);
		add_word(line, project, name);
		free(name);
	}
	json_t *options = describe_options(project);
	const char *name;
	json_t *value;
	json_object_foreach (options, name, value)
		add_option(line, name, value);
	json_decref(options);
}

char *recorded_command_line(const struct project *project)
{
	struct buffer line = {0};
	buffer_add(&line, "tally");
	if (is_kept_as_typed(project->arguments->command))
		for (char *const *word = project->arguments->words; *word; word++)
			add_word(&line, project, *word);
	else
		add_masked_words(&line, project);
	char *escaped = text_escaped(line.bytes, TEXT_LINE);
	buffer_release(&line);
	return escaped;
}

json_t *recorded_settings(const struct project *project)
{
	static const char *const others[] = {"history", "no-history", "tag", "format", "report", "output", "save"};
	json_t *settings = json_pack("{ss}", "on", project->selection.name ? project->selection.name : DEFAULT_NAME);
	json_object_update_new(settings, describe_options(project));
	for (size_t i = 0; i < COUNT_OF(others); i++)
		json_object_del(settings, others[i]);
	if (is_kept_as_typed(project->arguments->command))
		json_object_set_new(settings, "paths", recorded_texts(project, &project->selection.paths));
	if (project->shard.total > 1)
		json_object_set_new(
			settings, "shard", json_sprintf("%u/%u", project->shard.index, project->shard.total));
	return settings;
}
