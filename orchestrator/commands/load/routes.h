/* The routes that users name. */
#ifndef COMMANDS_LOAD_ROUTES_H
#define COMMANDS_LOAD_ROUTES_H

#include "commands/project.h"
#include "model/load_plan.h"

static inline bool routes_include(const struct load_plan *plan, const char *name)
{
	for (size_t i = 0; i < plan->routes.count; i++)
		if (strcmp(plan->routes.items[i].name, name) == 0)
			return true;
	return false;
}

/* The operands, with --method, the body and --status. */
bool routes_from_arguments(struct load_plan *plan, const struct arguments *arguments, struct error *error);

/* Those of tally.php. `app` becomes its withApp(), or NULL, for the caller to free. PHP has ended afterwards. */
bool routes_from_configuration(struct load_plan *plan, char **app, struct project *project, struct error *error);

/* Adds those of --header. */
bool headers_from_arguments(struct strings *headers, const struct arguments *arguments, struct error *error);

#endif
