/* What runs PHP under the simulation: our own engine, or an installed Callgrind. */
#ifndef MEASURE_ENGINE_H
#define MEASURE_ENGINE_H

#include <sys/types.h>

#include "process/child.h"
#include "process/installation.h"
#include "process/workspace.h"

/* Which functions a count's costs are charged to, for a profile. */
enum attribution {
	ATTRIBUTE_NOTHING,
	ATTRIBUTE_TO_PHP,
	ATTRIBUTE_TO_NATIVE
};

struct engine {
	char *program;
	char *name; /* with its version, for the results */
	bool is_callgrind;
	bool simulates_caches;
	enum attribution attribution; /* needs the caches, and is beyond Callgrind */
	const struct installation *installation;
	const struct workspace *workspace;
};

/* Set the fields from `is_callgrind` on first. Release the engine whether or not this fails. */
bool engine_find(struct engine *engine, struct error *error);
void engine_release(struct engine *engine);

/* The file to which workers add their translations. The caller frees the result. */
char *engine_translations_path(const struct engine *engine);

/* Makes a PHP command run under the engine. */
void engine_wrap(const struct engine *engine, struct recipe *recipe);

enum engine_file {
	ENGINE_PROFILE,
	ENGINE_LOG,
	ENGINE_LEDGER,
	ENGINE_SPARE_CORE
};

/* Appends a file that the process left. */
bool engine_read_file(
	const struct engine *engine, pid_t pid, enum engine_file which, struct buffer *contents, struct error *error);

/* Lets a running worker simulate its caches on a second core. */
void engine_offer_spare_core(const struct engine *engine, pid_t pid);

void engine_remove_files(const struct engine *engine, pid_t pid);

/* What the engine's log adds to a process's death, or NULL. The caller frees it. */
char *engine_explain_death(const struct engine *engine, pid_t pid, const struct ending *ending);

#endif
