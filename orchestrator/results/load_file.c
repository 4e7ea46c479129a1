#include "results/load_file.h"

#include <math.h>

#include "base/replacement.h"
#include "base/text.h"
#include "report/json.h"
#include "results/file.h"

/* The environment route needs three. */
enum {
	DEEPEST_FACT = 8
};

static json_t *escaped_copy(json_t *value, unsigned depth)
{
	if (json_is_string(value))
		return json_text(json_string_value(value));
	if (!json_is_object(value) && !json_is_array(value))
		return value ? json_incref(value) : json_null();
	if (depth == DEEPEST_FACT)
		return json_null();
	json_t *copy = json_is_array(value) ? json_array() : json_object();
	for (size_t i = 0; i < json_array_size(value); i++)
		json_array_append_new(copy, escaped_copy(json_array_get(value, i), depth + 1));
	const char *key;
	json_t *member;
	json_object_foreach (value, key, member) {
		char *escaped = text_escaped(key, TEXT_LINE);
		json_object_set_new(copy, escaped, escaped_copy(member, depth + 1));
		free(escaped);
	}
	return copy;
}

static json_t *line_to_json(const char *text)
{
	char *escaped = text ? text_escaped(text, TEXT_LINE) : NULL;
	json_t *line = json_text(escaped);
	free(escaped);
	return line;
}

static json_t *count_or_null(unsigned count)
{
	return count ? json_integer(count) : json_null();
}

static json_t *levels_to_json(const struct load_route *route)
{
	json_t *levels = json_array();
	for (size_t i = 0; i < route->levels.count; i++) {
		json_t *level = load_phase_to_json(&route->levels.items[i]);
		json_object_set_new(level, "usable", json_boolean(load_level_is_usable(&route->levels.items[i])));
		json_array_append_new(levels, level);
	}
	return levels;
}

json_t *load_route_to_json(const struct load_route *route)
{
	json_t *peak = json_pack("{ss so so}", "kind", peak_kind_names[route->peak_kind], "rps",
		route->peak_kind == PEAK_NONE ? json_null() : json_real(route->peak_rate), "concurrency",
		count_or_null(route->concurrency));
	return json_pack("{so so ss so so so so so so so so}", "name", line_to_json(route->name), "origin",
		line_to_json(route->origin), "mode", load_mode_names[route->mode], "problem",
		line_to_json(route->problem), "maximumRps",
		route->peak_kind == PEAK_MAXIMUM ? json_real(route->peak_rate) : json_null(), "peak", peak,
		"roundTripNs", seconds_to_json(route->round_trip), "serviceTimeNs",
		seconds_to_json(load_route_service_time(route)), "warmUp", load_phase_to_json(&route->warm_up),
		"levels", levels_to_json(route), "steady", load_phase_to_json(&route->steady));
}

json_t *load_run_to_json(const struct load_run *run)
{
	json_t *routes = json_array();
	for (size_t i = 0; i < run->routes.count; i++)
		json_array_append_new(routes, load_route_to_json(&run->routes.items[i]));
	json_t *pace = json_pack("{so so so}", "warmUpNs", seconds_to_json(run->pace.warm_up), "levelNs",
		seconds_to_json(run->pace.level), "steadyNs", seconds_to_json(run->pace.steady));
	return json_pack("{ss si sI so so sb sb so so so si so so so sO*}", "format", LOAD_FILE_FORMAT, "version",
		LOAD_FILE_VERSION, "startedAtUs", (json_int_t)run->started_at, "pace", pace, "timeoutNs",
		seconds_to_json(run->timeout), "insecure", run->is_insecure, "ownServer", run->is_own_server,
		"ioDelayNs", seconds_to_json(run->io_delay < 0 ? NAN : run->io_delay / 1e3), "workers",
		count_or_null(run->workers), "cores", count_or_null(run->cores), "mostConnections",
		(int)run->most_connections, "server", escaped_copy(run->server, 0), "generatorMachine",
		escaped_copy(run->generator_machine, 0), "routes", routes, "history", run->history);
}

bool load_file_may_replace(const char *path, struct error *error)
{
	return results_file_is_absent_or_of(path, LOAD_FILE_FORMAT) ||
		error_set(error, "%s is not a load test, so Tally does not replace it.", path);
}

bool load_file_write(const char *path, const struct load_run *run, struct error *error)
{
	struct buffer text = {0};
	json_append(&text, load_run_to_json(run));
	bool written = load_file_may_replace(path, error) && file_replace(path, &text, error);
	buffer_release(&text);
	return written;
}
