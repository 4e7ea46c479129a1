#include "results/load_file.h"

#include <limits.h>
#include <math.h>

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "process/message.h"
#include "results/environment.h"
#include "results/rating_file.h"
#include "results/saved_json.h"
#include "results/timing_file.h"

enum {
	LARGEST_FILE = 32 << 20,
	MOST_VALUES = 1000000
};

/* A day. */
#define LONGEST_NANOSECONDS INT64_C(86400000000000)

static bool is_null(const json_t *object, const char *key)
{
	return json_is_null(json_object_get(object, key));
}

static bool read_time(const json_t *object, const char *key, double *seconds)
{
	*seconds = (double)message_integer(object, key) / 1e9;
	return message_is_count(json_object_get(object, key), LONGEST_NANOSECONDS);
}

static bool read_count_or_null(const json_t *object, const char *key, unsigned *count)
{
	*count = (unsigned)message_integer(object, key);
	return is_null(object, key) || (message_is_count(json_object_get(object, key), UINT_MAX) && *count);
}

static bool read_flag(const json_t *object, const char *key, bool *flag)
{
	*flag = json_is_true(json_object_get(object, key));
	return json_is_boolean(json_object_get(object, key));
}

static bool read_line(const json_t *object, const char *key, char **text)
{
	*text = xstrdup_or_null(json_text_at(object, key));
	return text_is_line(*text);
}

static bool read_phase(struct load_phase *phase, const json_t *json)
{
	bool valid = load_phase_from_json(phase, json);
	for (size_t i = 0; valid && i < phase->causes.count; i++)
		valid = text_is_line(phase->causes.items[i].name);
	return valid;
}

static bool read_levels(struct load_route *route, const json_t *levels)
{
	if (!json_is_array(levels) || json_array_size(levels) > LOAD_MOST_LEVELS)
		return false;
	for (size_t i = 0; i < json_array_size(levels); i++) {
		APPEND(route->levels, (struct load_phase){0});
		struct load_phase *level = &route->levels.items[i];
		if (!read_phase(level, json_array_get(levels, i)) || level->asked_rate ||
			(i ? level->connections <= level[-1].connections : level->connections != 1))
			return false;
	}
	return true;
}

static bool read_peak(struct load_route *route, const json_t *peak)
{
	unsigned kind = json_choice_at(peak, "kind", peak_kind_names, PEAK_KIND_COUNT);
	if (kind == PEAK_KIND_COUNT || !read_count_or_null(peak, "concurrency", &route->concurrency))
		return false;
	route->peak_kind = kind;
	if (kind == PEAK_NONE)
		return is_null(peak, "rps") && !route->concurrency;
	route->peak_rate = json_number_value(json_object_get(peak, "rps"));
	bool has_rate = false;
	bool has_concurrency = false;
	for (size_t i = 0; i < route->levels.count; i++) {
		has_rate |= route->levels.items[i].rate == route->peak_rate;
		has_concurrency |= route->levels.items[i].connections == route->concurrency;
	}
	return route->peak_rate > 0 && has_rate && has_concurrency;
}

static bool maximum_agrees(const struct load_route *route, const json_t *maximum)
{
	return route->peak_kind == PEAK_MAXIMUM ? json_number_value(maximum) == route->peak_rate
						: json_is_null(maximum);
}

/* Gives the key that is wrong, or NULL. "serviceTimeNs" and a level's "usable" follow from the rest. */
static const char *read_results(struct load_route *route, const json_t *json)
{
	if (!read_phase(&route->warm_up, json_object_get(json, "warmUp")))
		return "warmUp";
	if (!read_levels(route, json_object_get(json, "levels")))
		return "levels";
	if (!route->levels.count && is_null(json, "roundTripNs"))
		route->round_trip = NAN;
	else if (!read_time(json, "roundTripNs", &route->round_trip))
		return "roundTripNs";
	if (!read_peak(route, json_object_get(json, "peak")))
		return "peak";
	if (!maximum_agrees(route, json_object_get(json, "maximumRps")))
		return "maximumRps";
	if (!read_phase(&route->steady, json_object_get(json, "steady")) ||
		(route->steady.connections && (!route->steady.asked_rate || route->peak_kind == PEAK_NONE)))
		return "steady";
	/* A route that ended early must not pass. */
	return route->steady.connections || load_route_has_failed(route) ? NULL : "steady";
}

static const char *read_route(struct load_route *route, const json_t *json)
{
	if (!read_line(json, "name", &route->name))
		return "name";
	if (!read_line(json, "origin", &route->origin))
		return "origin";
	unsigned mode = json_choice_at(json, "mode", load_mode_names, LOAD_MODE_COUNT);
	if (mode == LOAD_MODE_COUNT)
		return "mode";
	route->mode = mode;
	if (!is_null(json, "problem") && !read_line(json, "problem", &route->problem))
		return "problem";
	return read_results(route, json);
}

static bool read_whole_route(struct load_route *route, const json_t *json, struct error *error)
{
	*route = (struct load_route){0};
	const char *wrong = read_route(route, json);
	if (wrong && !text_is_line(route->name))
		return error_set(error, "is damaged: a route has no name that can be shown");
	return !wrong ||
		error_set(error, "is damaged: \"%s\" of the route %s is missing, wrong or at odds with the rest", wrong,
			route->name);
}

static bool read_routes(struct load_run *run, const json_t *routes, struct error *error)
{
	if (!json_array_size(routes))
		return error_set(error, "is damaged: it has no routes");
	if (json_array_size(routes) > LOAD_MOST_ROUTES)
		return error_set(error, "has more than the limit of %d routes", LOAD_MOST_ROUTES);
	for (size_t i = 0; i < json_array_size(routes); i++) {
		APPEND(run->routes, (struct load_route){0});
		struct load_route *route = &run->routes.items[i];
		if (!read_whole_route(route, json_array_get(routes, i), error))
			return false;
		for (size_t other = 0; other < i; other++)
			if (strcmp(run->routes.items[other].name, route->name) == 0)
				return error_set(error, "is damaged: it has the route %s twice", route->name);
	}
	return true;
}

static const char *read_method(struct load_run *run, const json_t *json)
{
	const json_t *pace = json_object_get(json, "pace");
	if (!read_time(pace, "warmUpNs", &run->pace.warm_up) || !read_time(pace, "levelNs", &run->pace.level) ||
		!read_time(pace, "steadyNs", &run->pace.steady))
		return "pace";
	if (!read_time(json, "timeoutNs", &run->timeout))
		return "timeoutNs";
	if (!read_flag(json, "insecure", &run->is_insecure))
		return "insecure";
	double delay = 0;
	if (!is_null(json, "ioDelayNs") && !read_time(json, "ioDelayNs", &delay))
		return "ioDelayNs";
	run->io_delay = is_null(json, "ioDelayNs") ? -1 : (int)lround(delay * 1e3);
	run->most_connections = (unsigned)message_integer(json, "mostConnections");
	return message_is_count(json_object_get(json, "mostConnections"), LOAD_MOST_CONNECTIONS) ? NULL
												 : "mostConnections";
}

static const char *read_circumstances(struct load_run *run, const json_t *json)
{
	run->started_at = message_integer(json, "startedAtUs");
	if (!message_is_count(json_object_get(json, "startedAtUs"), SAVED_LATEST_START))
		return "startedAtUs";
	if (!read_flag(json, "ownServer", &run->is_own_server))
		return "ownServer";
	if (!read_count_or_null(json, "workers", &run->workers))
		return "workers";
	if (!read_count_or_null(json, "cores", &run->cores))
		return "cores";
	if (json_is_object(json_object_get(json, "server")))
		run->server = json_incref(json_object_get(json, "server"));
	else if (!is_null(json, "server"))
		return "server";
	run->generator_machine = json_incref(json_object_get(json, "generatorMachine"));
	return environment_is_valid(run->generator_machine) ? read_method(run, json) : "generatorMachine";
}

static bool is_load_test(const json_t *json, struct error *error)
{
	const char *format = json_text_at(json, "format");
	if (format && strcmp(format, LOAD_FILE_FORMAT) == 0)
		return true;
	const char *what = "is not";
	if (format && strcmp(format, TIMING_FILE_FORMAT) == 0)
		what = "is a timed run of \"tally time\", and not";
	else if (format && strcmp(format, RATING_FILE_FORMAT) == 0)
		what = "is a report of \"tally machine\", and not";
	else if (json_object_get(json, "strict") || json_object_get(json, "shard"))
		what = "has counts, and is not";
	return error_set(error, "%s a load test of \"tally load --save\"", what);
}

bool load_run_from_json(struct load_run *run, const json_t *json, struct error *error)
{
	*run = (struct load_run){0};
	if (!is_load_test(json, error))
		return false;
	json_int_t version = message_integer(json, "version");
	if (version > LOAD_FILE_VERSION)
		return error_set(error, "was written by a newer Tally");
	const char *wrong = version == LOAD_FILE_VERSION ? read_circumstances(run, json) : "version";
	if (wrong)
		return error_set(error, "is damaged: its \"%s\" is missing or wrong", wrong);
	run->history = json_incref(json_object_get(json, "history"));
	return read_routes(run, json_object_get(json, "routes"), error);
}

bool load_file_parse(struct load_run *run, const struct buffer *text, struct error *error)
{
	*run = (struct load_run){0};
	json_t *root = saved_json_parse(text, MOST_VALUES, error);
	bool valid = root && load_run_from_json(run, root, error);
	json_decref(root);
	return valid;
}

bool load_file_read(const char *path, struct load_run *run, struct error *error)
{
	*run = (struct load_run){0};
	struct buffer text = {0};
	struct error problem = {0};
	bool valid = file_read(path, LARGEST_FILE, &text, error) &&
		(load_file_parse(run, &text, &problem) || error_set(error, "%s %s.", path, problem.message));
	error_release(&problem);
	buffer_release(&text);
	return valid;
}
