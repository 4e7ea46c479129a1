#include "cli/parse.h"

#include <ctype.h>
#include <math.h>

#include "base/suggest.h"
#include "base/text.h"

static const struct {
	const char *letter;
	const char *name;
} short_options[] = {{"-h", "--help"}, {"-V", "--version"}, {"-j", "--jobs"}, {"-e", "--eval"}, {"-N", "--rounds"},
	{"-H", "--header"}};

static bool is_option(const char *word)
{
	return word[0] == '-' && word[1];
}

static bool refuse(struct error *error, const char *what, const char *word, const struct suggestion *suggestion,
	const char *prefix, const char *otherwise)
{
	char *hint = suggestion_sentence(suggestion, prefix);
	error_note(error, "%s \"%s\".%s", what, word, *hint ? hint : otherwise);
	free(hint);
	return false;
}

static bool read_command(struct arguments *arguments, const char *word, struct error *error)
{
	struct suggestion suggestion = {.typed = word};
	for (enum command command = 0; command < COMMAND_COUNT; command++) {
		if (strcmp(word, command_table[command].name) == 0) {
			arguments->command = command;
			return true;
		}
		suggestion_consider(&suggestion, command_table[command].name);
	}
	if (strstr(word, "://") || strchr(word, '?'))
		return error_set(error, "A URL goes after a command, like \"tally load <url>\".");
	if (strchr(word, '/') || text_ends_with(word, ".php"))
		return error_set(error, "A path goes after a command, like \"tally run %s\".", word);
	suggestion_consider(&suggestion, "help");
	suggestion_consider(&suggestion, "--version");
	return refuse(error, "Unknown command", word, &suggestion, "", " \"tally --help\" lists the commands.");
}

/* The next word may name a command within the command, like "history prune". */
static bool enter_inner_command(struct arguments *arguments, const char *word)
{
	char *name = xformat("%s %s", command_table[arguments->command].name, word);
	enum command command = 0;
	while (command < COMMAND_COUNT && strcmp(name, command_table[command].name) != 0)
		command++;
	free(name);
	if (command == COMMAND_COUNT)
		return false;
	arguments->command = command;
	return true;
}

/* After an option, an inner command would pass for a filter, and the command would seem to have worked. */
static void read_operand(struct arguments *arguments, const char *word, bool is_literal, struct error *error)
{
	if (!is_literal && !arguments->operands.count && enter_inner_command(arguments, word))
		error_note(error, "Options go after \"tally %s\".", command_table[arguments->command].name);
	else
		strings_add(&arguments->operands, word);
}

static bool takes_secrets(enum command command)
{
	return command == COMMAND_LOAD || command == COMMAND_MACHINE;
}

/* Without its value, which may be a secret, however it is joined: as in "--token x", or curl's -ume:password. */
static char *name_in(const char *word, enum command command)
{
	size_t length = strcspn(word, "=: ");
	if (word[1] != '-' && (word[length] == ':' || takes_secrets(command)))
		return xformat("%.2s", word);
	return xformat("%.*s%s", (int)length, word, word[length] && word[length] != '=' ? "…" : "");
}

static const struct option_entry *find_option(const char *word, enum command command, struct error *error)
{
	char *typed = name_in(word, command);
	struct suggestion suggestion = {.typed = typed + strspn(typed, "-")};
	const struct option_entry *option = NULL;
	for (const struct option_entry *entry = option_table; entry->name; entry++) {
		bool applies = option_applies(entry, command);
		if (text_starts_with(typed, "--") && strcmp(typed + 2, entry->name) == 0 && (applies || !option))
			option = entry;
		else if (applies)
			suggestion_consider(&suggestion, entry->name);
	}
	if (!option)
		refuse(error, "Unknown option", typed, &suggestion, "--", " --help lists the options.");
	else if (command == COMMAND_COUNT && !option_applies(option, command))
		error_note(error, "%s goes after a command, like \"tally %s %s\".", typed,
			command_table[__builtin_ctz(option->commands)].name,
			option_applies(option, COMMAND_RUN) ? word : typed);
	else if (!option_applies(option, command))
		error_note(error, "\"tally %s\" does not take %s.", command_table[command].name, typed);
	free(typed);
	return error->message ? NULL : option;
}

static bool check_choice(const struct option_entry *option, const char *value, struct error *error)
{
	struct strings choices = {0};
	struct suggestion suggestion = {.typed = value};
	option_choices(option, &choices);
	for (size_t i = 0; i < choices.count; i++)
		suggestion_consider(&suggestion, choices.items[i]);
	bool valid = !choices.count || strings_contain(&choices, value);
	if (!valid) {
		char *what = xformat("--%s takes %s, not", option->name, option->value);
		refuse(error, what, value, &suggestion, "", "");
		free(what);
	}
	strings_release(&choices);
	return valid;
}

/* An option whose value was forgotten takes the URL after it, which would then be quoted or recorded whole. */
static bool swallows_url(enum command command, const struct option_entry *option, const char *value)
{
	static const char *const kinds[] = {"<url>", "<header>", "<text>", "<token>", "<dsn>"};
	for (size_t i = 0; i < COUNT_OF(kinds); i++)
		if (strcmp(option->value, kinds[i]) == 0)
			return false;
	return takes_secrets(command) && strstr(value, "://");
}

static bool store_option(
	struct arguments *arguments, const struct option_entry *option, const char *value, struct error *error)
{
	void *field = (char *)arguments + option->field;
	if (option->kind == OPTION_FLAG) {
		*(bool *)field = true;
		return !value || error_set(error, "--%s takes no value.", option->name);
	}
	if (!value || !*value)
		return error_set(error, "--%s needs a value: --%s=%s.", option->name, option->name, option->value);
	if (swallows_url(arguments->command, option, value))
		return error_set(error, "--%s takes %s, not a URL.", option->name, option->value);
	if (option->kind == OPTION_LIST)
		strings_add(field, value);
	else
		*(const char **)field = value;
	return check_choice(option, value, error);
}

/* Code may start with a minus sign. */
static bool may_be_value(const struct option_entry *option, const char *word)
{
	return !is_option(word) || strcmp(option->value, "<code>") == 0;
}

/* As in -j4, and curl's -H'Accept: text/html'. */
static bool may_follow_letter(const char *word)
{
	return !word[2] || isdigit((unsigned char)word[2]) || word[1] == 'H';
}

/* Moves on to the option's value, if that is the next word. */
static bool read_option(struct arguments *arguments, char *const **words, struct error *error)
{
	const char *word = **words;
	const char *value = strchr(word, '=');
	value = value ? value + 1 : NULL;
	for (size_t i = 0; i < COUNT_OF(short_options); i++) {
		if (text_starts_with(word, short_options[i].letter) && may_follow_letter(word)) {
			value = word[2] ? word + 2 : NULL;
			word = short_options[i].name;
		}
	}
	const struct option_entry *option = find_option(word, arguments->command, error);
	if (option && !value && option->kind != OPTION_FLAG && (*words)[1] && may_be_value(option, (*words)[1]))
		value = *++*words;
	return option && store_option(arguments, option, value, error);
}

bool arguments_parse(struct arguments *arguments, char *const *words, struct error *error)
{
	bool options_ended = false;
	*arguments = (struct arguments){.command = COMMAND_COUNT, .words = words};
	for (; *words && !error->message; words++) {
		if (!options_ended && strcmp(*words, "--") == 0)
			options_ended = true;
		else if (!options_ended && is_option(*words))
			read_option(arguments, &words, error);
		else if (arguments->command != COMMAND_COUNT)
			read_operand(arguments, *words, options_ended, error);
		else if (strcmp(*words, "help") == 0)
			arguments->help = true;
		else if (read_command(arguments, *words, error) && words[1] && enter_inner_command(arguments, words[1]))
			words++;
	}
	return !error->message;
}

void arguments_release(struct arguments *arguments)
{
	strings_release(&arguments->operands);
	for (const struct option_entry *option = option_table; option->name; option++)
		if (option->kind == OPTION_LIST)
			strings_release((void *)((char *)arguments + option->field));
}

bool arguments_read_count(const char *option, const char *text, unsigned most, unsigned *count, struct error *error)
{
	char *end;
	unsigned long value = strtoul(text, &end, 10);
	if (!isdigit((unsigned char)*text) || *end || value < 1 || value > most)
		return error_set(error, "%s takes a whole number from 1 to %u, not \"%s\".", option, most, text);
	*count = (unsigned)value;
	return true;
}

double arguments_nanoseconds(const char *text)
{
	static const struct {
		const char *name;
		double nanoseconds;
	} units[] = {{"", 1e9}, {"s", 1e9}, {"ms", 1e6}, {"us", 1e3}, {"µs", 1e3}, {"m", 60e9}, {"min", 60e9}};
	char *end;
	double number = strtod(text, &end);
	bool is_plain = end > text && strspn(text, "0123456789.") == (size_t)(end - text);
	for (size_t i = 0; is_plain && i < COUNT_OF(units); i++)
		if (strcmp(end + strspn(end, " "), units[i].name) == 0)
			return number * units[i].nanoseconds;
	return NAN;
}
