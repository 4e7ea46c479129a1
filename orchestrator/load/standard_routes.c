#include "load/standard_routes.h"

static void add(struct load_plan *plan, const char *name, const char *query)
{
	struct planned_route route = {.name = xstrdup(name), .request.url = xformat("/bench/%s%s", name, query)};
	APPEND(plan->routes, route);
}

void standard_routes_add(struct load_plan *plan, int io_delay)
{
	char *delay = xformat("?ms=%d", io_delay);
	add(plan, "static", "");
	add(plan, "json", "");
	add(plan, STANDARD_DATABASE_ROUTE, "");
	add(plan, STANDARD_IO_ROUTE, delay);
	plan->environment.url = xstrdup("/bench/environment");
	free(delay);
}

static void locate(struct request *request, const char *base, const char *token)
{
	char *url = xformat("%s%s", base, request->url);
	free(request->url);
	request->url = url;
	strings_take(&request->headers, xformat("X-Tally-Token: %s", token));
}

void standard_routes_locate(struct load_plan *plan, const struct url *base, const char *token)
{
	char *start = url_text(base);
	for (size_t end = strlen(start); start[end - 1] == '/';)
		start[--end] = '\0';
	for (size_t i = 0; i < plan->routes.count; i++) {
		struct planned_route *route = &plan->routes.items[i];
		if (route->origin)
			continue;
		route->origin = xstrdup(base->origin);
		locate(&route->request, start, token);
	}
	locate(&plan->environment, start, token);
	free(start);
}
