#include "discover/configure.h"

#include <errno.h>
#include <unistd.h>

#include "base/files.h"
#include "base/path.h"
#include "base/text.h"
#include "discover/home.h"
#include "discover/phpbench.h"
#include "process/footprint_file.h"
#include "process/message.h"
#include "process/php.h"

static const double CONFIGURATION_SECONDS = 60;

static char *existing(const char *directory, const char *name)
{
	char *path = path_join(directory, name);
	char *real = realpath(path, NULL);
	free(path);
	return real;
}

/* That of the nearest Composer project around the path. Tally itself may be in another, like tools/tally. */
static char *find_autoloader(const char *path)
{
	char *directory = xstrdup(path);
	char *autoloader;
	while (!(autoloader = existing(directory, "vendor/autoload.php")) &&
		!path_has_entry(directory, "composer.json") && path_climb(&directory))
		continue;
	free(directory);
	return autoloader;
}

static bool find_file(struct configuration *configuration, const char *path, bool may_lack, struct error *error)
{
	configuration->file = realpath(path, NULL);
	if (!configuration->file && (!may_lack || errno != ENOENT))
		return error_set(error, "Cannot read the configuration %s: %s.", path_shown(path), strerror(errno));
	if (configuration->file && directory_exists(configuration->file))
		return error_set(error, "The configuration %s is a directory. Name a file like tally.php.",
			path_shown(configuration->file));
	return true;
}

static char *usual_file(const char *directory)
{
	const char *phpbench = path_has_entry(directory, "tally.php") ? NULL : phpbench_file_in(directory);
	return path_join(directory, phpbench ? phpbench : "tally.php");
}

bool configuration_locate(struct configuration *configuration, const char *named, const struct strings *paths,
	const struct installation *installation, struct error *error)
{
	char *home = named ? NULL : home_find(paths, &configuration->depends_on_paths);
	char *path = named ? xstrdup(named) : usual_file(home ? home : ".");
	if (find_file(configuration, path, !named, error))
		configuration->directory =
			configuration->file ? path_directory(configuration->file) : realpath(home ? home : ".", NULL);
	configuration->is_phpbench_by_default = !named && !text_ends_with(path, "tally.php");
	free(path);
	free(home);
	if (!configuration->directory)
		return error_set(error, "Cannot tell the working directory: %s.", strerror(errno));

	char *first_path = paths->count && !configuration->file ? realpath(paths->items[0], NULL) : NULL;
	configuration->autoload = first_path ? find_autoloader(first_path) : NULL;
	if (!configuration->autoload)
		configuration->autoload = find_autoloader(configuration->directory);
	if (!configuration->autoload && installation->autoload)
		configuration->autoload = xstrdup(installation->autoload);
	free(first_path);
	return true;
}

bool configuration_start_process(const struct configuration *configuration, struct suite_process *process,
	const struct installation *installation, const struct workspace *workspace, struct error *error)
{
	struct recipe recipe = {0};
	bool started = php_suite_recipe(&recipe, installation, workspace, &configuration->ini_entries, error);
	if (process->notes_footprint)
		footprint_file_request(&recipe, workspace);
	started = started && child_start(&process->child, &recipe, error);
	recipe_release(&recipe);
	return started;
}

static json_t *ask(const struct configuration *configuration, struct suite_process *process, struct error *error)
{
	process->seconds_per_step = CONFIGURATION_SECONDS;
	if (configuration->file)
		process->activity = xformat("%s: Loading the file", path_shown(configuration->file));
	json_t *members = json_pack("{so so so}", "autoload", message_encode(configuration->autoload), "file",
		message_encode(configuration->file), "scanDirectory", message_encode(getenv("PHP_INI_SCAN_DIR")));
	return suite_process_ask(process, message_new("configure", members), NULL, NULL, error);
}

static void read_paths(struct configuration *configuration, const json_t *answer)
{
	struct strings paths = {0};
	message_strings(answer, "paths", &paths);
	for (size_t i = 0; i < paths.count; i++)
		strings_take(&configuration->paths, path_join(configuration->directory, paths.items[i]));
	strings_release(&paths);
	char *bootstrap = message_string(answer, "bootstrap");
	configuration->bootstrap = bootstrap ? path_join(configuration->directory, bootstrap) : NULL;
	free(bootstrap);
}

bool configuration_read(struct configuration *configuration, struct suite_process *process, struct error *error)
{
	json_t *answer = ask(configuration, process, error);
	if (!answer)
		return false;
	read_paths(configuration, answer);
	message_strings(answer, "iniEntries", &configuration->ini_entries);
	message_strings(answer, "environmentVariables", &configuration->environment_variables);
	message_strings(answer, "strippedExtensions", &configuration->stripped_extensions);
	configuration->native_seconds = json_number_value(json_object_get(answer, "nativeSeconds"));
	configuration->counted_seconds = json_number_value(json_object_get(answer, "countedSeconds"));
	configuration->reads_phpbench = json_is_true(json_object_get(answer, "readsPhpBench"));
	configuration->memory_is_unlimited = json_is_true(json_object_get(answer, "memoryIsUnlimited"));
	json_decref(answer);
	return (configuration->native_seconds > 0 && configuration->counted_seconds > 0) ||
		suite_process_refuse_message(error);
}

bool configuration_load(struct configuration *configuration, struct suite_process *process,
	const struct installation *installation, const struct workspace *workspace, struct error *error)
{
	if (!configuration_read(configuration, process, error))
		return false;
	if (configuration->bootstrap &&
		(access(configuration->bootstrap, R_OK) || directory_exists(configuration->bootstrap)))
		return error_set(error, "%s: The bootstrap file %s cannot be read.", path_shown(configuration->file),
			path_shown(configuration->bootstrap));
	/* The data providers must see the same settings here as in the workers. */
	if (configuration->ini_entries.count) {
		suite_process_stop(process);
		if (configuration_start_process(configuration, process, installation, workspace, error))
			json_decref(ask(configuration, process, error));
	}
	process->seconds_per_step = configuration->native_seconds;
	return !error->message;
}
