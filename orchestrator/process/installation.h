/* What the launcher, bin/tally, found out. The strings belong to the environment. */
#ifndef PROCESS_INSTALLATION_H
#define PROCESS_INSTALLATION_H

#include "base/error.h"

struct installation {
	const char *php;
	const char *home;
	const char *builds;
	const char *generator; /* the program tally-load; NULL if it is not there, or the command needs none */
	const char *why_no_generator; /* sentences, with the command that installs what its build lacks; or NULL */
	const char *hooks; /* NULL if php.ini loads the extension */
	const char *autoload; /* of the Composer project that Tally is installed in, or NULL */
	const char *ini_files; /* one on each line */
	const char *command; /* as the user typed it */
	const char *cache; /* a private directory that outlasts the run, or NULL */
};

bool installation_read(struct installation *installation, struct error *error);

/* Lowers the limits that children inherit to what Valgrind can work with. */
void installation_limit_resources(void);

/* A sentence about the cap on memory, to follow a death that it may explain, or "". The caller frees it. */
char *installation_memory_cap(void);

#endif
