/* How the PHP processes are started. Release a recipe whether or not filling it fails. */
#ifndef PROCESS_PHP_H
#define PROCESS_PHP_H

#include "model/configuration.h"
#include "process/child.h"
#include "process/installation.h"
#include "process/workspace.h"

/* The suite process has the user's whole environment and all extensions, and these ini entries. */
bool php_suite_recipe(struct recipe *recipe, const struct installation *installation, const struct workspace *workspace,
	const struct strings *ini_entries, struct error *error);

/* A server has only the extensions and the variables that the configuration leaves it. */
bool php_server_recipe(struct recipe *recipe, const struct installation *installation,
	const struct workspace *workspace, const struct configuration *configuration, struct error *error);

#endif
