#include "commands/load/planning.h"

#include <ctype.h>

#include "base/path.h"
#include "base/text.h"
#include "base/variable.h"
#include "commands/load/routes.h"
#include "commands/load/settings.h"
#include "load/request_parts.h"
#include "load/standard_routes.h"

static bool read_app(struct url *app, const char *text, const char *subject, struct error *error)
{
	return url_parse(app, text, subject, error) &&
		(!app->query ||
			error_set(error, "%s is the start of the routes' URLs, so it takes no query.", subject));
}

static bool read_configuration(struct load_plan *plan, struct url *app, struct project *project, struct error *error)
{
	char *text;
	if (routes_from_configuration(plan, &text, project, error) && text) {
		char *subject = xformat("%s: The URL of withApp()", path_shown(project->configuration.file));
		read_app(app, text, subject, error);
		free(subject);
	}
	free(text);
	return !error->message;
}

static bool check_request_options(const struct arguments *arguments, struct error *error)
{
	const char *option = arguments->method ? "--method"
		: arguments->body	       ? "--body"
		: arguments->body_file	       ? "--body-file"
		: arguments->statuses.count    ? "--status"
					       : NULL;
	return !option || error_set(error, "%s applies to the URLs on the command line, and there are none.", option);
}

/* What the command line names takes the place of what tally.php does. */
static bool read_targets(struct load_plan *plan, struct url *app, struct project *project, struct error *error)
{
	const struct arguments *arguments = project->arguments;
	bool is_load = arguments->command == COMMAND_LOAD;
	bool has_urls = is_load && arguments->operands.count;
	if (arguments->own_server && (has_urls || arguments->app))
		return error_set(error, "--own-server does not go with %s.", has_urls ? "a URL" : "--app");
	if (!(has_urls ? routes_from_arguments(plan, arguments, error) : check_request_options(arguments, error)))
		return false;
	if (arguments->app)
		return read_app(app, arguments->app, "The URL of --app", error);
	return !is_load || has_urls || arguments->own_server || read_configuration(plan, app, project, error);
}

static bool add_standard_routes(struct planning *planning, struct error *error)
{
	struct load_plan *plan = &planning->plan;
	struct load_plan own = {.routes = plan->routes};
	plan->routes.items = NULL;
	plan->routes.count = 0;
	standard_routes_add(plan, planning->io_delay);
	for (size_t i = 0; i < own.routes.count; i++) {
		if (routes_include(plan, own.routes.items[i].name))
			error_note(error, "The route \"%s\" has the name of a standard route. Give it another.",
				own.routes.items[i].name);
		APPEND(plan->routes, own.routes.items[i]);
	}
	free(own.routes.items);
	return !error->message;
}

static bool is_wanted(const char *name, const struct strings *filters)
{
	for (size_t i = 0; i < filters->count; i++)
		if (strstr(name, filters->items[i]))
			return true;
	return !filters->count;
}

static bool check_filter(const struct load_plan *plan, const char *filter, struct error *error)
{
	struct buffer names = {0};
	bool matches = false;
	for (size_t i = 0; i < plan->routes.count; i++) {
		matches |= strstr(plan->routes.items[i].name, filter) != NULL;
		buffer_printf(&names, "\n  %s", plan->routes.items[i].name);
	}
	/* It may be a whole URL, with its secrets. */
	if (!matches)
		error_note(error, "A --filter is part of no route's name. The names are:%s", buffer_text(&names));
	buffer_release(&names);
	return matches;
}

static bool filter_routes(struct load_plan *plan, const struct strings *filters, struct error *error)
{
	for (size_t i = 0; i < filters->count; i++)
		if (!check_filter(plan, filters->items[i], error))
			return false;
	struct load_plan dropped = {0};
	size_t kept = 0;
	for (size_t i = 0; i < plan->routes.count; i++) {
		if (is_wanted(plan->routes.items[i].name, filters))
			plan->routes.items[kept++] = plan->routes.items[i];
		else
			APPEND(dropped.routes, plan->routes.items[i]);
	}
	plan->routes.count = kept;
	load_plan_release(&dropped);
	return kept <= LOAD_MOST_ROUTES || error_set(error, "A load test takes at most %d routes.", LOAD_MOST_ROUTES);
}

static bool add_headers(struct load_plan *plan, const struct arguments *arguments, struct error *error)
{
	struct strings headers = {0};
	bool are_valid = headers_from_arguments(&headers, arguments, error);
	for (size_t i = 0; i < plan->routes.count; i++)
		headers_override(&plan->routes.items[i].request.headers, &headers);
	if (plan->environment.url)
		headers_override(&plan->environment.headers, &headers);
	strings_release(&headers);
	return are_valid;
}

/* A standard route that has no origin yet counts as being there. */
static const struct planned_route *find_route(const struct load_plan *plan, const char *origin, bool is_there)
{
	for (size_t i = 0; i < plan->routes.count; i++) {
		const struct planned_route *route = &plan->routes.items[i];
		if ((!route->origin || strcmp(route->origin, origin) == 0) == is_there)
			return route;
	}
	return NULL;
}

static bool locate_app(struct load_plan *plan, const struct url *app, const char *token, struct error *error)
{
	const struct planned_route *stranger = find_route(plan, app->origin, false);
	if (stranger)
		return error_set(error,
			"The route \"%s\" is not on %s, whose workers and settings the run would go by. "
			"Load it in a run of its own.",
			stranger->name, app->origin);
	if (!token)
		return error_set(error,
			"The standard routes need the token that the application has. Set TALLY_LOAD_TOKEN, or give --token.");
	for (const char *at = token; *at; at++)
		if (iscntrl((unsigned char)*at) || *token == ' ' || text_ends_with(token, " "))
			return error_set(
				error, "The token has a line break or a control character, or a space at an end.");
	standard_routes_locate(plan, app, token);
	return true;
}

static bool uses_tls(const struct load_plan *plan)
{
	for (size_t i = 0; i < plan->routes.count; i++)
		if (text_starts_with(plan->routes.items[i].request.url, "https:"))
			return true;
	return false;
}

static bool check_effects(const struct planning *planning, const struct arguments *arguments, struct error *error)
{
	const struct load_plan *plan = &planning->plan;
	bool is_own = planning->needs_own_server;
	if (arguments->token && (is_own || !plan->environment.url))
		return error_set(error, "--token is for the standard routes of --app. A URL gets one with --header.");
	if (arguments->io_delay && planning->io_delay < 0)
		return error_set(
			error, "--io-delay is the wait of the standard route io, which this run does not load.");
	if (planning->io_delay >= plan->transport.timeout * 1000)
		return error_set(
			error, "--timeout must be longer than the %d ms that the route io waits.", planning->io_delay);
	/* "tally machine" has them for its network stage too. */
	if ((arguments->insecure || arguments->ca_file) && arguments->command == COMMAND_LOAD && !uses_tls(plan))
		return error_set(error, "%s applies to https, which no route of this run uses.",
			arguments->insecure ? "--insecure" : "--ca-file");
	if (is_own && plan->transport.version == HTTP_2)
		return error_set(error, "Tally's own server does not speak HTTP/2.");
	if (is_own && plan->workers)
		return error_set(error, "--workers describes a server of yours, and this run has Tally's own.");
	const char *first = plan->workers ? plan->routes.items[0].origin : NULL;
	return !first || !find_route(plan, first, false) ||
		error_set(error,
			"--workers describes one server, and the routes are on several. Give each a run of its own.");
}

static bool complete(
	struct planning *planning, const struct url *app, const struct arguments *arguments, struct error *error)
{
	struct load_plan *plan = &planning->plan;
	planning->needs_own_server = !app->origin && !plan->routes.count;
	if (((app->origin || planning->needs_own_server) && !add_standard_routes(planning, error)) ||
		!filter_routes(plan, &arguments->filters, error))
		return false;
	if (!plan->environment.url || !routes_include(plan, STANDARD_IO_ROUTE))
		planning->io_delay = -1;
	if (app->origin && !find_route(plan, app->origin, true))
		request_release(&plan->environment);
	const char *token = arguments->token ? arguments->token : variable_value("TALLY_LOAD_TOKEN");
	return add_headers(plan, arguments, error) &&
		(!app->origin || !plan->environment.url || locate_app(plan, app, token, error)) &&
		check_effects(planning, arguments, error);
}

bool planning_read(struct planning *planning, struct project *project, struct error *error)
{
	struct url app = {0};
	*planning = (struct planning){0};
	bool is_valid = load_settings_read(&planning->plan, &planning->io_delay, project->arguments, error) &&
		read_targets(&planning->plan, &app, project, error) &&
		complete(planning, &app, project->arguments, error);
	url_release(&app);
	return is_valid;
}
