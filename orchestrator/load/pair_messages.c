#include "load/pair_messages.h"

#include <math.h>

#include "base/text.h"
#include "load/url.h"
#include "process/message.h"
#include "results/load_file.h"

/* Of a method and of a header's name, by RFC 9110. */
#define TOKEN_CHARACTERS "!#$%&'*+-.^_`|~0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
/* A result keeps times as whole nanoseconds. */
#define TIME_TOLERANCE 1e-8
#define LARGEST_FIGURE 1e12

json_t *pair_plan_to_json(const struct load_plan *plan)
{
	json_t *routes = json_array();
	for (size_t i = 0; i < plan->routes.count; i++) {
		const struct planned_route *route = &plan->routes.items[i];
		json_array_append_new(routes,
			json_pack("{so so}", "name", message_encode(route->name), "request",
				request_to_json(&route->request)));
	}
	return json_pack("{so so so sf sf sf sI sI}", "routes", routes, "environment",
		plan->environment.url ? request_to_json(&plan->environment) : json_null(), "transport",
		transport_to_json(&plan->transport), "warmUp", plan->pace.warm_up, "level", plan->pace.level, "steady",
		plan->pace.steady, "workers", (json_int_t)plan->workers, "mostConnections",
		(json_int_t)plan->most_connections);
}

/* To libcurl, "Name;" is a header without a value. */
static bool is_header(const char *line)
{
	const char *rest = line + strspn(line, TOKEN_CHARACTERS);
	return rest > line && (*rest == ':' || strcmp(rest, ";") == 0) && !strpbrk(rest, "\r\n");
}

/* The URL is written anew, so that libcurl finds in it the origin that is shown. `origin` may be NULL. */
static bool read_request(struct request *request, char **origin, const json_t *json, struct error *error)
{
	if (!request_from_json(request, json))
		return error_set(error, "A request is malformed, or past the limits.");
	if (request->method && (!*request->method || request->method[strspn(request->method, TOKEN_CHARACTERS)]))
		return error_set(error, "A method is malformed.");
	for (size_t i = 0; i < request->headers.count; i++)
		if (!is_header(request->headers.items[i]))
			return error_set(error, "A header is malformed.");
	struct url url;
	bool is_url = url_parse(&url, request->url, "A URL", error);
	if (is_url) {
		free(request->url);
		request->url = url_text(&url);
	}
	if (origin)
		*origin = xstrdup_or_null(url.origin);
	url_release(&url);
	return is_url;
}

static bool read_routes(struct load_plan *plan, const json_t *routes, struct error *error)
{
	if (!json_array_size(routes) || json_array_size(routes) > LOAD_MOST_ROUTES)
		return error_set(error, "It does not have 1 to %d routes.", LOAD_MOST_ROUTES);
	for (size_t i = 0; i < json_array_size(routes); i++) {
		const json_t *json = json_array_get(routes, i);
		APPEND(plan->routes, (struct planned_route){.name = message_string(json, "name")});
		struct planned_route *route = &plan->routes.items[i];
		if (!route->name || !*route->name || strlen(route->name) > LOAD_LONGEST_NAME)
			return error_set(error, "The name of a route is missing or too long.");
		if (!read_request(&route->request, &route->origin, json_object_get(json, "request"), error))
			return false;
	}
	return true;
}

static bool read_figure(const json_t *json, const char *key, double most, double *figure)
{
	const json_t *number = json_object_get(json, key);
	*figure = json_number_value(number);
	return json_is_number(number) && *figure >= 0 && *figure <= most;
}

static bool read_length(const json_t *json, const char *key, double *seconds)
{
	return read_figure(json, key, LOAD_LONGEST_SECONDS, seconds) && *seconds > 0;
}

static bool read_count(const json_t *json, const char *key, unsigned most, unsigned *count)
{
	*count = (unsigned)message_integer(json, key);
	return message_is_count(json_object_get(json, key), most);
}

bool pair_plan_from_json(struct load_plan *plan, const json_t *json, struct error *error)
{
	*plan = (struct load_plan){0};
	if (!transport_from_json(&plan->transport, json_object_get(json, "transport")) ||
		!read_length(json, "warmUp", &plan->pace.warm_up) || !read_length(json, "level", &plan->pace.level) ||
		!read_length(json, "steady", &plan->pace.steady) ||
		!read_count(json, "workers", INT_MAX, &plan->workers) ||
		!read_count(json, "mostConnections", LOAD_MOST_CONNECTIONS, &plan->most_connections))
		return error_set(error, "A setting is missing, or past the limits.");
	const json_t *environment = json_object_get(json, "environment");
	return read_routes(plan, json_object_get(json, "routes"), error) &&
		(json_is_null(environment) || read_request(&plan->environment, NULL, environment, error));
}

json_t *pair_status_to_json(const struct load_status *status)
{
	return json_pack("{sI si sf sf si sf sf sf sI sI}", "route", (json_int_t)status->route, "step",
		(int)status->step, "roundTrip", status->round_trip, "ceiling", status->ceiling, "connections",
		(int)status->connections, "askedRate", status->asked_rate, "seconds", status->seconds, "length",
		status->length, "successes", (json_int_t)status->successes, "failures", (json_int_t)status->failures);
}

bool pair_status_from_json(struct load_status *status, const json_t *json, const struct load_plan *plan)
{
	unsigned route;
	unsigned step;
	double successes;
	double failures;
	if (!read_count(json, "route", (unsigned)plan->routes.count - 1, &route) ||
		!read_count(json, "step", STEP_COUNT - 1, &step) ||
		!read_figure(json, "successes", LARGEST_FIGURE, &successes) ||
		!read_figure(json, "failures", LARGEST_FIGURE, &failures))
		return false;
	*status = (struct load_status){
		.route = route,
		.step = (enum load_step)step,
		.successes = (uint64_t)successes,
		.failures = (uint64_t)failures,
	};
	return read_count(json, "connections", LOAD_MOST_CONNECTIONS, &status->connections) &&
		read_figure(json, "roundTrip", LOAD_LONGEST_SECONDS, &status->round_trip) &&
		read_figure(json, "ceiling", LARGEST_FIGURE, &status->ceiling) &&
		read_figure(json, "askedRate", LARGEST_FIGURE, &status->asked_rate) &&
		read_figure(json, "seconds", LARGEST_FIGURE, &status->seconds) &&
		read_figure(json, "length", LOAD_LONGEST_SECONDS, &status->length);
}

static bool is_same_time(double first, double second)
{
	return fabs(first - second) < TIME_TOLERANCE;
}

static bool has_settings_of(const struct load_run *run, const struct load_plan *plan)
{
	return is_same_time(run->pace.warm_up, plan->pace.warm_up) && is_same_time(run->pace.level, plan->pace.level) &&
		is_same_time(run->pace.steady, plan->pace.steady) &&
		is_same_time(run->timeout, plan->transport.timeout) &&
		run->is_insecure == plan->transport.is_insecure && (!plan->workers || run->workers == plan->workers) &&
		(!plan->most_connections || run->most_connections <= plan->most_connections) &&
		!run->server == !plan->environment.url;
}

/* The name was escaped for its journey, and gets its own bytes back. */
static bool adopt_route(struct load_route *route, const struct planned_route *planned)
{
	char *escaped = text_escaped(planned->name, TEXT_LINE);
	bool is_planned = strcmp(route->name, escaped) == 0 && strcmp(route->origin, planned->origin) == 0;
	free(escaped);
	free(route->name);
	route->name = xstrdup(planned->name);
	return is_planned;
}

void pair_run_mark(struct load_run *run)
{
	for (size_t i = 0; i < run->routes.count; i++)
		if (run->routes.items[i].mode != LOAD_SELF_TEST)
			run->routes.items[i].mode = LOAD_PAIRED;
}

bool pair_run_from_json(struct load_run *run, const json_t *json, const struct load_plan *plan, struct error *error)
{
	struct error flaw = {0};
	bool is_read = load_run_from_json(run, json, &flaw) ||
		error_set(error, "The result from the paired machine %s", flaw.message);
	error_release(&flaw);
	if (!is_read)
		return false;
	run->is_own_server = false;
	run->io_delay = -1;
	pair_run_mark(run);
	bool fits = run->routes.count == plan->routes.count && has_settings_of(run, plan);
	for (size_t i = 0; fits && i < run->routes.count; i++)
		fits = adopt_route(&run->routes.items[i], &plan->routes.items[i]);
	return fits || error_set(error, "The paired machine sent the result of another test than it was given.");
}
