#include "commands/watch/warm_servers.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/path.h"

/* Workers hand back again and again what a server cannot adopt, like the code of a library that they load. */
enum {
	MOST_TRANSLATION_BYTES = 32 << 20
};

void warm_servers_open(struct warm_servers *servers, const struct project *project, struct inputs *inputs)
{
	const struct installation *installation = &project->installation;
	struct strings files = {0};
	strings_take(&files, path_join(installation->builds, "tally"));
	strings_take(&files, path_join(installation->builds, "engine/tally-engine"));
	strings_add(&files, installation->php);
	if (installation->hooks)
		strings_add(&files, installation->hooks);
	strings_split(&files, installation->ini_files, '\n');
	for (size_t i = 0; i < files.count; i++)
		inputs_add(inputs, &servers->foundation, PROBE_FILE, files.items[i]);
	char *library = path_join(installation->home, "php-lib");
	inputs_add(inputs, &servers->foundation, PROBE_TREE, library);
	servers->project = project;
	servers->program_contents = servers->foundation.items[0]->probe.contents;
	free(library);
	strings_release(&files);
}

static uint64_t hash_strings(uint64_t hash, const struct strings *strings)
{
	for (size_t i = 0; i < strings->count; i++)
		hash = hash_text(hash, strings->items[i]);
	return hash_bytes(hash, &strings->count, sizeof strings->count);
}

static uint64_t hash_server_settings(const struct configuration *configuration)
{
	uint64_t hash = hash_strings(HASH_START + configuration->memory_is_unlimited, &configuration->ini_entries);
	return hash_strings(
		hash_strings(hash, &configuration->environment_variables), &configuration->stripped_extensions);
}

static uint64_t hash_case_settings(const struct configuration *configuration)
{
	const double limits[] = {configuration->native_seconds, configuration->counted_seconds};
	uint64_t hash = hash_text(HASH_START, configuration->autoload ? configuration->autoload : "");
	hash = hash_text(hash, configuration->bootstrap ? configuration->bootstrap : "");
	return hash_bytes(hash, limits, sizeof limits);
}

bool warm_servers_follow_configuration(struct warm_servers *servers)
{
	uint64_t server_settings = hash_server_settings(&servers->project->configuration);
	uint64_t case_settings = hash_case_settings(&servers->project->configuration);
	bool differs = server_settings != servers->server_settings || case_settings != servers->case_settings;
	if (server_settings != servers->server_settings)
		warm_servers_stop(servers);
	servers->server_settings = server_settings;
	servers->case_settings = case_settings;
	return differs;
}

bool warm_servers_start(struct warm_servers *servers, struct error *error)
{
	bool are_running = servers->counter.php_build ||
		(project_start_counter(servers->project, &servers->engine, &servers->counter, error) &&
			counter_describe(&servers->counter, error));
	if (!are_running)
		warm_servers_stop(servers);
	return are_running;
}

/* The result is the caller's to release. */
static struct strings translation_files(const struct warm_servers *servers)
{
	const struct engine *engines[] = {&servers->engine, &servers->profiler.engine};
	struct strings paths = {0};
	for (size_t i = 0; i < COUNT_OF(engines); i++)
		if (engines[i]->workspace)
			strings_take(&paths, engine_translations_path(engines[i]));
	return paths;
}

void warm_servers_stop(struct warm_servers *servers)
{
	struct strings translations = translation_files(servers);
	profiler_release(&servers->profiler);
	counter_release(&servers->counter);
	engine_release(&servers->engine);
	for (size_t i = 0; i < translations.count; i++)
		unlink(translations.items[i]);
	strings_release(&translations);
}

/* A vendor/ that is being installed again lacks it for a while, and may then bring the same one. */
bool warm_servers_check_program(const struct warm_servers *servers, struct error *error)
{
	const struct probe *now = &servers->foundation.items[0]->probe;
	return now->is_missing || now->is_empty || now->contents == servers->program_contents ||
		error_set(error, "Tally itself has been replaced. Start \"tally watch\" again.");
}

/* Files in the workspace are named after their process, and one that was killed leaves its own. */
static void remove_leftovers(const struct workspace *workspace)
{
	DIR *listing = opendir(workspace->path);
	for (const struct dirent *entry; listing && (entry = readdir(listing));) {
		pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
		if (pid > 0 && kill(pid, 0) && errno == ESRCH)
			unlinkat(dirfd(listing), entry->d_name, 0);
	}
	if (listing)
		closedir(listing);
}

void warm_servers_tidy(struct warm_servers *servers)
{
	struct strings translations = translation_files(servers);
	for (size_t i = 0; i < translations.count; i++) {
		struct stat status;
		if (stat(translations.items[i], &status) == 0 && status.st_size > MOST_TRANSLATION_BYTES)
			warm_servers_stop(servers);
	}
	strings_release(&translations);
	remove_leftovers(&servers->project->workspace);
	input_list_keep(&servers->foundation);
}

void warm_servers_release(struct warm_servers *servers)
{
	warm_servers_stop(servers);
	input_list_release(&servers->foundation);
}
