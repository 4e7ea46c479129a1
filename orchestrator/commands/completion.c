/* Each shell's script is a template, with the option table in that shell's words. */
#include "base/suggest.h"
#include "base/text.h"
#include "commands/commands.h"
#include "commands/template.h"
#include "report/terminal.h"

/* What an option, or a command itself, takes. */
enum takes {
	TAKES_WORDS, /* its choices, if it has any */
	TAKES_FILE,
	TAKES_DIRECTORY,
	TAKES_REPORT
};

struct script {
	struct buffer reports; /* like "text: json:" */
	struct buffer commands;
	struct buffer options; /* those that need no command */
	struct buffer table;
};

static enum takes takes_of(const char *value)
{
	if (strcmp(value, "<file>") == 0 || strstr(value, "<path>") || strstr(value, "<old>") ||
		strstr(value, "<results>..."))
		return TAKES_FILE;
	if (strcmp(value, "<directory>") == 0)
		return TAKES_DIRECTORY;
	return strcmp(value, "<format:file>") == 0 ? TAKES_REPORT : TAKES_WORDS;
}

static void add_choices(struct buffer *out, const char *value, const char *suffix)
{
	struct strings choices = {0};
	option_choices(&(struct option_entry){.value = value}, &choices);
	for (size_t i = 0; i < choices.count; i++)
		buffer_printf(out, "%s%s%s", i ? " " : "", choices.items[i], suffix);
	strings_release(&choices);
}

static const char *name_of(enum command command)
{
	return command == COMMAND_COUNT ? "" : command_table[command].name;
}

/* For "history prune", the length of "history". It is 0 for a command that lies within no other. */
static int outer_length(enum command command)
{
	const char *space = strchr(name_of(command), ' ');
	return space ? (int)(space - name_of(command)) : 0;
}

/* What may follow the command: its operands, or the commands within it as choices. The caller frees it. */
static char *operands_of(enum command command)
{
	struct buffer choices = {0};
	for (enum command inner = command + 1; inner < COMMAND_COUNT && outer_length(inner) && !outer_length(command);
		inner++)
		buffer_printf(&choices, "%s%s", choices.length ? "|" : "", name_of(inner) + outer_length(inner) + 1);
	const char *operands = command_table[command].operands;
	if (!choices.length)
		buffer_add(&choices, takes_of(operands) == TAKES_WORDS && *operands == '[' ? "" : operands);
	return buffer_detach(&choices);
}

static void bash_add_values(struct script *script, const char *value)
{
	const char *const values[] = {"", "<file>", "<directory>", buffer_text(&script->reports)};
	buffer_printf(&script->table, "') values='%s", values[takes_of(value)]);
	add_choices(&script->table, value, "");
	buffer_add(&script->table, "' ;;\n");
}

static void bash_add_command(struct script *script, enum command command)
{
	struct buffer *out = &script->table;
	struct buffer names = {0};
	for (const struct option_entry *option = option_table; option->name; option++) {
		if (!option_applies(option, command))
			continue;
		buffer_printf(&names, "%s--%s%s", names.length ? " " : "", option->name, option->value ? "=" : "");
		if (option->value) {
			buffer_printf(out, "\t'%s --%s", name_of(command), option->name);
			bash_add_values(script, option->value);
		}
	}
	buffer_printf(out, "\t'%s -') values='%s' ;;\n", name_of(command), buffer_text(&names));
	buffer_release(&names);
	if (command == COMMAND_COUNT) {
		buffer_printf(out, "\t'') values='%s' ;;\n", buffer_text(&script->commands));
		return;
	}
	if (!outer_length(command))
		buffer_printf(&script->commands, "%s%s", command ? " " : "", name_of(command));
	buffer_printf(out, "\t'%s", name_of(command));
	char *operands = operands_of(command);
	bash_add_values(script, operands);
	free(operands);
}

/* Ends the specification, and adds it to the arguments of _arguments. */
static void zsh_add_specification(struct buffer *out, struct buffer *specification, const char *value)
{
	static const char *const actions[] = {"(", "_files", "_path_files -/", "_tally_report"};
	if (value) {
		buffer_printf(specification, ":value:%s", actions[takes_of(value)]);
		add_choices(specification, value, "");
		buffer_add(specification, takes_of(value) == TAKES_WORDS ? ")" : "");
	}
	buffer_add(out, " \\\n\t\t\t");
	text_quote_for_shell(out, buffer_text(specification));
	buffer_release(specification);
}

static void zsh_add_options(struct buffer *out, enum command command)
{
	for (const struct option_entry *option = option_table; option->name; option++) {
		if (!option_applies(option, command))
			continue;
		struct buffer specification = {0};
		buffer_printf(&specification, "%s--%s%s[", option->kind == OPTION_LIST ? "*" : "", option->name,
			option->value ? "=" : "");
		for (const char *at = option->help; *at; at++)
			buffer_printf(&specification, "%s%c", strchr("[]:\\", *at) ? "\\" : "", *at);
		buffer_add(&specification, "]");
		zsh_add_specification(out, &specification, option->value);
	}
}

static void zsh_add_command(struct script *script, enum command command)
{
	if (command == COMMAND_COUNT) {
		zsh_add_options(&script->options, command);
		return;
	}
	const struct command_entry *entry = &command_table[command];
	char *operands = operands_of(command);
	if (!outer_length(command)) {
		buffer_printf(&script->commands, "%s\t\t%s:", command ? "\n" : "", entry->name);
		text_quote_for_shell(&script->commands, entry->summary);
	}
	buffer_printf(&script->table, "\t'%s')\n\t\t_arguments", entry->name);
	zsh_add_options(&script->table, command);
	if (*operands) {
		struct buffer specification = {0};
		buffer_add(&specification, takes_of(operands) == TAKES_FILE ? "*" : "1");
		zsh_add_specification(&script->table, &specification, operands);
	}
	free(operands);
	buffer_add(&script->table, "\n\t\t;;\n");
}

static void fish_begin_line(struct buffer *out, enum command command)
{
	buffer_printf(out, "complete -c tally -n '__tally_command_is %s'", name_of(command));
}

static void fish_end_line(struct buffer *out, const char *value, const char *help)
{
	static const char *const actions[] = {
		" -f -a '", " -F", " -f -a '(__fish_complete_directories)'", " -f -a '(__tally_report)'"};
	if (value) {
		buffer_add(out, actions[takes_of(value)]);
		add_choices(out, value, "");
		buffer_add(out, takes_of(value) == TAKES_WORDS ? "'" : "");
	}
	if (help) {
		buffer_add(out, " -d ");
		text_quote_for_shell(out, help);
	}
	buffer_add(out, "\n");
}

static void fish_add_command(struct script *script, enum command command)
{
	struct buffer *out = &script->table;
	char *operands = command == COMMAND_COUNT ? xstrdup("") : operands_of(command);
	if (command != COMMAND_COUNT && !outer_length(command)) {
		fish_begin_line(out, COMMAND_COUNT);
		fish_end_line(out, command_table[command].name, command_table[command].summary);
	}
	if (*operands) {
		fish_begin_line(out, command);
		fish_end_line(out, operands, NULL);
	}
	free(operands);
	for (const struct option_entry *option = option_table; option->name; option++) {
		if (!option_applies(option, command))
			continue;
		fish_begin_line(out, command);
		buffer_printf(out, " -l %s%s", option->name, option->value ? " -r" : "");
		fish_end_line(out, option->value, option->help);
	}
}

static const struct shell {
	const char *name;
	const char *template;
	void (*add_command)(struct script *script, enum command command); /* called last with COMMAND_COUNT */
} shells[] = {
	{"bash", "completion/bash", bash_add_command},
	{"zsh", "completion/zsh", zsh_add_command},
	{"fish", "completion/fish", fish_add_command},
};

static const struct shell *find_shell(const struct strings *operands, struct error *error)
{
	if (operands->count != 1) {
		error_note(error, "\"tally completion\" takes one shell: bash, zsh or fish.");
		return NULL;
	}
	struct suggestion suggestion = {.typed = operands->items[0]};
	for (size_t i = 0; i < COUNT_OF(shells); i++) {
		if (strcmp(shells[i].name, suggestion.typed) == 0)
			return &shells[i];
		suggestion_consider(&suggestion, shells[i].name);
	}
	char *hint = suggestion_sentence(&suggestion, "");
	error_note(error, "\"tally completion\" takes bash, zsh or fish, not \"%s\".%s", suggestion.typed, hint);
	free(hint);
	return NULL;
}

static bool write_script(
	struct buffer *out, const struct shell *shell, const struct installation *installation, struct error *error)
{
	struct script script = {0};
	for (const struct option_entry *option = option_table; option->name; option++)
		if (option->field == offsetof(struct arguments, format) && option_applies(option, COMMAND_RUN))
			add_choices(&script.reports, option->value, ":");
	for (enum command command = 0; command <= COMMAND_COUNT; command++)
		shell->add_command(&script, command);
	buffer_truncate(&script.table, script.table.length - 1); /* the template has the last line break */
	const struct placeholder placeholders[] = {{"@REPORTS@", buffer_text(&script.reports)},
		{"@COMMANDS@", buffer_text(&script.commands)}, {" @OPTIONS@", buffer_text(&script.options)},
		{"@TABLE@", buffer_text(&script.table)}, {0}};
	bool written = template_fill(out, installation, shell->template, placeholders, error);
	buffer_release(&script.reports);
	buffer_release(&script.commands);
	buffer_release(&script.options);
	buffer_release(&script.table);
	return written;
}

enum exit_code command_completion(struct project *project, struct error *error)
{
	const struct shell *shell = find_shell(&project->arguments->operands, error);
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	bool written = shell && installation_read(&project->installation, error) &&
		write_script(&out, shell, &project->installation, error) && terminal_write(&terminal, &out, error);
	buffer_release(&out);
	return written ? EXIT_PASSED : EXIT_INVALID;
}
