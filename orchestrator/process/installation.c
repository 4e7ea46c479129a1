#include "process/installation.h"

#include <sys/param.h>
#include <sys/resource.h>

#include "base/variable.h"

/* Valgrind keeps its own files at the top of the range, so the kernel copies a table this long for each fork. */
enum {
	MOST_OPEN_FILES = 16000
};

bool installation_read(struct installation *installation, struct error *error)
{
	*installation = (struct installation){
		.php = variable_value("TALLY_PHP"),
		.home = variable_value("TALLY_HOME"),
		.builds = variable_value("TALLY_BUILDS"),
		.generator = variable_value("TALLY_GENERATOR"),
		.why_no_generator = variable_value("TALLY_NO_GENERATOR"),
		.hooks = variable_value("TALLY_HOOKS"),
		.autoload = variable_value("TALLY_AUTOLOAD"),
		.ini_files = getenv("TALLY_INI_FILES"),
		.command = variable_value("TALLY_COMMAND"),
		.cache = variable_value("TALLY_CACHE"),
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

char *installation_memory_cap(void)
{
	struct rlimit addresses, data;
	if (getrlimit(RLIMIT_AS, &addresses) || getrlimit(RLIMIT_DATA, &data) ||
		MIN(addresses.rlim_cur, data.rlim_cur) == RLIM_INFINITY)
		return xstrdup("");
	return xformat(" \"ulimit -%c\" caps its memory at %llu MiB, which may be too little.",
		addresses.rlim_cur <= data.rlim_cur ? 'v' : 'd',
		(unsigned long long)MIN(addresses.rlim_cur, data.rlim_cur) >> 20);
}
