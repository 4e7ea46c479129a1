/* The requests for the routes that Tally's handler serves. docs/load-routes.md describes them. */
#ifndef LOAD_STANDARD_ROUTES_H
#define LOAD_STANDARD_ROUTES_H

#include "load/url.h"
#include "model/load_plan.h"

enum {
	LONGEST_IO_DELAY = 10000 /* milliseconds */
};

#define STANDARD_DATABASE_ROUTE "db-read"
#define STANDARD_IO_ROUTE "io"

/* Adds the four routes and the environment request. They have no origin yet, and their URLs are only paths. */
void standard_routes_add(struct load_plan *plan, int io_delay);

/* Puts those that the plan still has below the base URL. They get the token, and no other route does. */
void standard_routes_locate(struct load_plan *plan, const struct url *base, const char *token);

#endif
