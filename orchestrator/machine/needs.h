/* What a stage needs of the host. */
#ifndef MACHINE_NEEDS_H
#define MACHINE_NEEDS_H

#include "machine/survey.h"

/* Gives the stage up, with the command that installs the prerequisite, as the launcher names it. Always false. */
bool needs_lack(struct survey *survey, struct rating_stage *stage, const char *what, const char *prerequisite);

/* Does that unless the program is on the PATH. */
bool needs_program(struct survey *survey, struct rating_stage *stage, const char *name);

/* Likewise, unless PHP has the extension. */
bool needs_extension(struct survey *survey, struct rating_stage *stage, const char *name, struct error *error);

/* Gives the stage up unless there is a load generator. The error then says how to get one. */
bool needs_generator(const struct survey *survey, struct rating_stage *stage, struct error *error);

/* Asks php-lib/entry/machine.php, under the user's ini files. The caller drops the answer. NULL after an error. */
json_t *needs_ask_php(struct survey *survey, const char *question, const char *subject, struct error *error);

/* The orchestrator's environment, with the plan's DSN, and without what would tie a child to the user's project. */
void needs_environment(const struct survey *survey, struct strings *environment);

#endif
