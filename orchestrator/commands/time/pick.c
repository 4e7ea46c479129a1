/* tally time --pick: asks what to time, times it, and asks again. */
#include <strings.h>
#include <unistd.h>

#include "base/text.h"
#include "commands/time/modes.h"
#include "process/input.h"
#include "report/terminal.h"
#include "timing/menu.h"

static bool prompt(const struct menu *menu, bool shows_menu, const char *problem, struct error *error)
{
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	if (shows_menu)
		menu_write(menu, &out, terminal_columns(&terminal));
	if (problem)
		text_indent(&out, "", problem);
	buffer_add(&out, "\nTime what? ");
	return terminal_write(&terminal, &out, error);
}

/* Enter repeats the last choice. Returns false for the end. */
static bool choose(const struct menu *menu, struct input *input, struct cases *choice, struct error *error)
{
	struct error mistake = {0};
	bool shows_menu = !choice->count;
	for (char *line; prompt(menu, shows_menu, mistake.message, error) && (line = input_read_line(input, error));) {
		const char *text = line + strspn(line, " \t");
		bool quits = strcasecmp(text, "q") == 0;
		error_release(&mistake);
		shows_menu = strcmp(text, "?") == 0;
		bool is_settled = quits || !*text || (!shows_menu && menu_choose(menu, text, choice, &mistake));
		free(line);
		if (is_settled)
			return !quits && choice->count;
	}
	error_release(&mistake);
	fputs("\n", stderr);
	return false;
}

static bool check_options(const struct arguments *arguments, struct error *error)
{
	if (arguments->format && strcmp(arguments->format, "text") != 0)
		return error_set(error, "--pick shows its menu on stdout. Use --report in place of --format.");
	return isatty(STDIN_FILENO) ||
		error_set(error, "--pick needs a terminal. Choose with --filter or --group instead.");
}

enum exit_code time_pick(struct timed_suite *suite, enum exit_code (*time_chosen)(struct timed_suite *, struct error *),
	struct error *error)
{
	if (!check_options(suite->project->arguments, error) || !timed_suite_open(suite, error))
		return EXIT_INVALID;
	struct menu menu;
	struct input input = {0};
	struct cases choice = {0};
	enum exit_code code = EXIT_PASSED;
	menu_init(&menu, &suite->project->selected);
	while (!error->message && choose(&menu, &input, &choice, error)) {
		timed_suite_choose(suite, &choice);
		code = time_chosen(suite, error);
	}
	cases_release(&choice);
	buffer_release(&input.unread);
	menu_release(&menu);
	return error->message ? EXIT_INVALID : code;
}
