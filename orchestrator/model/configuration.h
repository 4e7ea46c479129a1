/* What tally.php or phpbench.json says. The defaults are in php-lib/Configuration.php. */
#ifndef MODEL_CONFIGURATION_H
#define MODEL_CONFIGURATION_H

#include "base/strings.h"

struct configuration {
	char *file; /* NULL if there is none */
	char *directory; /* the file's, tally.lock's or the working directory; the paths here are absolute */
	char *autoload; /* Composer's, or NULL */
	char *bootstrap; /* or NULL */
	const char *working_directory; /* of the cases; NULL for the command's own */
	const char *temporary_directory; /* of the cases; NULL for that of TMPDIR */
	const char *on; /* from --on: whose expected numbers apply; NULL for those without a name */
	const struct strings *params; /* from --params, or NULL */
	const struct strings *chains; /* from --chain, which then are the only benchmarks; or NULL */
	bool describes_data_sets; /* their scalar arguments become the parameters of their cases */
	const char *results; /* a directory that may come from a stranger, or NULL */
	struct strings paths;
	struct strings ini_entries;
	struct strings environment_variables; /* names, or NAME=value from phpbench.json */
	struct strings stripped_extensions;
	double native_seconds;
	double counted_seconds;
	bool depends_on_paths; /* a command without them would not find it */
	bool reads_phpbench; /* so any PHP file may hold benchmarks */
	bool is_phpbench_by_default; /* neither tally.php nor --config has asked for that */
	bool memory_is_unlimited; /* by php.ini */
};

void configuration_release(struct configuration *configuration);

#endif
