#include "process/php.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/files.h"
#include "base/path.h"
#include "base/text.h"
#include "process/ini.h"

/* The user's entries come after these and may change them. */
static const char *const default_entries[] = {
	/* Otherwise opcache passes over a file that was saved a moment ago. */
	"opcache.file_update_protection=0",
	/* Otherwise paths that the server resolved would be forgotten in the middle of a long run. */
	"realpath_cache_ttl=31536000",
	"max_execution_time=0",
	/* Otherwise PHP ends a case that prints after it has closed its standard output. */
	"ignore_user_abort=1",
};

/* These come last, because isolation depends on them. */
static const char *const fixed_entries[] = {
	"opcache.file_cache=",
	"opcache.file_cache_only=0",
	"auto_prepend_file=",
	"auto_append_file=",
};

/* Most runs have these, with values that differ between machines. No library needs them at start-up. */
static const char *const late_variables[] = {"PATH", "HOME", "TMPDIR", "LANG", "LC_ALL", "PHPRC", "PHP_INI_SCAN_DIR"};

static void add_entries(struct recipe *recipe, const char *const *entries, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		/* "php -d" takes the spaces around the equals sign as part of the value, and may quote them. */
		size_t name_length = strcspn(entries[i], " =");
		const char *value = strchr(entries[i], '=');
		strings_add(&recipe->arguments, "-d");
		strings_take(&recipe->arguments,
			xformat("%.*s=%s", (int)name_length, entries[i],
				value ? value + 1 + strspn(value + 1, " ") : "1"));
	}
}

/* Takes `settings`, the directory with the ini files. */
static void begin_command(struct recipe *recipe, const struct installation *installation, char *settings)
{
	strings_add_all(&recipe->arguments, (const char *[]){installation->php, "-c", "/dev/null"}, 3);
	strings_add(&recipe->environment, "PHP_INI_SCAN_DIR=" PROTOCOL_PATH(PROTOCOL_SETTINGS_FD));
	recipe->files[PROTOCOL_SETTINGS_FD] = settings;
	recipe->files[PROTOCOL_LIBRARY_FD] = path_join(installation->home, "php-lib");
	if (installation->hooks) {
		recipe->files[PROTOCOL_HOOKS_FD] = xstrdup(installation->hooks);
		add_entries(recipe, (const char *[]){"extension=" PROTOCOL_PATH(PROTOCOL_HOOKS_FD)}, 1);
	}
	add_entries(recipe, default_entries, COUNT_OF(default_entries));
}

static void end_command(struct recipe *recipe, const struct strings *ini_entries, const char *script)
{
	add_entries(recipe, (const char *const *)ini_entries->items, ini_entries->count);
	add_entries(recipe, fixed_entries, COUNT_OF(fixed_entries));
	strings_add(&recipe->arguments, "-r");
	strings_take(&recipe->arguments, xformat("require Tally\\Hooks\\library() . '/entry/%s';", script));
}

bool php_suite_recipe(struct recipe *recipe, const struct installation *installation, const struct workspace *workspace,
	const struct strings *ini_entries, struct error *error)
{
	char *settings = path_join(workspace->path, "suite");
	begin_command(recipe, installation, settings);
	add_entries(recipe, (const char *[]){"xdebug.mode=off", "pcov.enabled=0"}, 2);
	end_command(recipe, ini_entries, "suite.php");
	variables_inherit(&recipe->environment, (const char *[]){"PHP_INI_SCAN_DIR="}, 1);
	struct buffer ini_text = {0};
	bool copied = ini_copy(installation->ini_files, &(struct strings){0}, settings, &ini_text, error);
	buffer_release(&ini_text);
	return copied;
}

static bool is_needed_at_start(const char *name, const char *ini_text)
{
	bool late = false;
	for (size_t i = 0; i < COUNT_OF(late_variables); i++)
		late |= strcmp(name, late_variables[i]) == 0;
	char *reference = xformat("${%s", name);
	bool needed = !late || (strstr(ini_text, reference) && strcmp(name, "PHP_INI_SCAN_DIR") != 0);
	free(reference);
	return needed;
}

/* The environment is on the stack, so a server starts with as little as it can. It reads the rest from a file. */
static bool write_environment(
	struct recipe *recipe, const struct configuration *configuration, const char *ini_text, struct error *error)
{
	const struct strings *names = &configuration->environment_variables;
	if (names->count > PROTOCOL_MAX_VARIABLES)
		return error_set(error, "withEnvironmentVariables() has more names than the limit of %d.",
			PROTOCOL_MAX_VARIABLES);
	struct buffer entries = {0};
	for (size_t i = 0; i < names->count; i++) {
		bool is_replaced = configuration->temporary_directory && strcmp(names->items[i], "TMPDIR") == 0;
		const char *value = is_replaced ? configuration->temporary_directory : getenv(names->items[i]);
		if (!value && !strchr(names->items[i], '='))
			continue;
		char *entry = value ? xformat("%s=%s", names->items[i], value) : xstrdup(names->items[i]);
		buffer_append(&entries, entry, strlen(entry) + 1);
		if (is_needed_at_start(names->items[i], ini_text))
			strings_add(&recipe->environment, entry);
		free(entry);
	}
	char *path = path_join(recipe->files[PROTOCOL_SETTINGS_FD], "environment");
	bool written = file_write(path, O_TRUNC, &entries, error);
	free(path);
	buffer_release(&entries);
	return written;
}

bool php_server_recipe(struct recipe *recipe, const struct installation *installation,
	const struct workspace *workspace, const struct configuration *configuration, struct error *error)
{
	char *settings = path_join(workspace->path, "server");
	begin_command(recipe, installation, settings);
	recipe->directory = xstrdup_or_null(configuration->working_directory);
	/* With no limit, an endless recursion would take the machine's memory before the time limit ends it. */
	if (configuration->memory_is_unlimited)
		add_entries(recipe, (const char *[]){"memory_limit=2G"}, 1);
	end_command(recipe, &configuration->ini_entries, "server.php");

	struct buffer ini_text = {0};
	for (size_t i = 0; i < configuration->ini_entries.count; i++)
		buffer_add(&ini_text, configuration->ini_entries.items[i]);
	bool prepared =
		ini_copy(installation->ini_files, &configuration->stripped_extensions, settings, &ini_text, error) &&
		write_environment(recipe, configuration, buffer_text(&ini_text), error);
	buffer_release(&ini_text);
	return prepared;
}
