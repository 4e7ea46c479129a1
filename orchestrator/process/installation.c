#include "process/installation.h"

#include <sys/param.h>
#include <sys/resource.h>

/* Valgrind keeps its own files at the top of the range, so the kernel copies a table this long for each fork. */
enum {
	MOST_OPEN_FILES = 16000
};

static const char *variable(const char *name)
{
	const char *value = getenv(name);
	return value && *value ? value : NULL;
}

bool installation_read(struct installation *installation, struct error *error)
{
	*installation = (struct installation){
		.php = variable("TALLY_PHP"),
		.home = variable("TALLY_HOME"),
		.builds = variable("TALLY_BUILDS"),
		.hooks = variable("TALLY_HOOKS"),
		.autoload = variable("TALLY_AUTOLOAD"),
		.ini_files = getenv("TALLY_INI_FILES"),
		.command = variable("TALLY_COMMAND"),
		.cache = variable("TALLY_CACHE"),
	};
	if (installation->php && installation->home && installation->builds && installation->ini_files &&
		installation->command)
		return true;
	return error_set(error, "This program is started by bin/tally. Run that instead.");
}

void installation_limit_resources(void)
{
	struct rlimit files;
	if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
		files.rlim_cur = MIN(files.rlim_max, MOST_OPEN_FILES);
		setrlimit(RLIMIT_NOFILE, &files);
	}
	/* A case that crashes is reported. It should not also leave a core file in the project. */
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}
