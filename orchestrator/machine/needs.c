#include "machine/needs.h"

#include "base/files.h"
#include "base/json.h"
#include "base/path.h"
#include "base/variable.h"
#include "process/ini.h"

/* With GitHub's, the built-in suite would add to the job's summary. */
static const char *const withheld_variables[] = {
	"TALLY_AUTOLOAD=", "TALLY_LAUNCHER=", "TALLY_DSN=", "TMPDIR=", "PHP_INI_SCAN_DIR=", "GITHUB_"};

void needs_environment(const struct survey *survey, struct strings *environment)
{
	variables_inherit(environment, withheld_variables, COUNT_OF(withheld_variables));
	/* An interrupted child is killed, and cannot remove its own files. */
	strings_take(environment, xformat("TMPDIR=%s", survey->workspace->path));
	if (survey->plan->dsn)
		strings_take(environment, xformat("TALLY_DSN=%s", survey->plan->dsn));
}

json_t *needs_ask_php(struct survey *survey, const char *question, const char *subject, struct error *error)
{
	const struct installation *installation = survey->installation;
	struct recipe recipe = {0};
	struct buffer ini_text = {0}, output = {0};
	char *settings = path_join(survey->workspace->path, "machine");
	strings_add(&recipe.arguments, installation->php);
	strings_split(&recipe.arguments,
		"-c /dev/null -d display_errors=stderr -d auto_prepend_file= -d auto_append_file=", ' ');
	strings_take(&recipe.arguments, path_join(installation->home, "php-lib/entry/machine.php"));
	strings_add_all(&recipe.arguments, (const char *[]){question, subject}, subject ? 2 : 1);
	needs_environment(survey, &recipe.environment);
	strings_take(&recipe.environment, xformat("PHP_INI_SCAN_DIR=%s", settings));
	bool has_run = ini_copy(installation->ini_files, &(struct strings){0}, settings, &ini_text, error) &&
		survey_run(survey, "looking around", &recipe, 0, &output, error);
	/* Warnings of PHP's start may come first. */
	const char *line = strrchr(buffer_text(&output), '\n');
	json_t *answer = has_run && line ? json_loads(line, 0, NULL) : NULL;
	if (!answer)
		error_note(error, "PHP gave no answer.");
	directory_remove(settings);
	free(settings);
	buffer_release(&output);
	buffer_release(&ini_text);
	recipe_release(&recipe);
	return answer;
}

bool needs_lack(struct survey *survey, struct rating_stage *stage, const char *what, const char *prerequisite)
{
	struct error ignored = {0};
	json_t *answer = needs_ask_php(survey, "install", prerequisite, &ignored);
	const char *command = json_text_at(answer, "command");
	rating_stage_give_up(stage, RATING_UNAVAILABLE, "%s is missing.%s%s", what,
		command ? " To install it:\n  " : "", command ? command : "");
	json_decref(answer);
	error_release(&ignored);
	return false;
}

bool needs_program(struct survey *survey, struct rating_stage *stage, const char *name)
{
	const char *path = variable_value("PATH");
	char *program = program_find(name, path ? path : "/usr/bin:/bin");
	bool is_found = program;
	free(program);
	return is_found || needs_lack(survey, stage, name, name);
}

bool needs_extension(struct survey *survey, struct rating_stage *stage, const char *name, struct error *error)
{
	json_t *answer = needs_ask_php(survey, "extension", name, error);
	char *what = xformat("The PHP extension %s", name);
	bool is_loaded =
		answer && (json_is_true(json_object_get(answer, "loaded")) || needs_lack(survey, stage, what, name));
	free(what);
	json_decref(answer);
	return is_loaded;
}

bool needs_generator(const struct survey *survey, struct rating_stage *stage, struct error *error)
{
	const struct installation *installation = survey->installation;
	if (!installation->generator && installation->why_no_generator)
		error_note(error, "%s", installation->why_no_generator);
	return installation->generator ||
		rating_stage_give_up(stage, RATING_UNAVAILABLE, "The load generator is missing.");
}
