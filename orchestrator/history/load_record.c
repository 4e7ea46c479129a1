#include "history/load_record.h"

#include <inttypes.h>
#include <math.h>

#include "base/json.h"
#include "base/text.h"
#include "compare/load_doubts.h"
#include "history/record_json.h"
#include "load/standard_routes.h"
#include "report/json.h"
#include "results/load_file.h"

enum {
	LONGEST_FACT = 2000,
	LONGEST_ORIGIN = 1000,
	LARGEST_LIMIT = 1000000000
};

static const char SETTING[] = "load";
static const char FAILED[] = "failed";

static void add_plainly(struct buffer *out, const json_t *value)
{
	char *text = json_is_string(value) ? xstrdup(json_string_value(value))
					   : json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS);
	buffer_add(out, text);
	free(text);
}

/* An object becomes words like "jit=off", of which a comparison names only those that differ. */
static json_t *describe_fact(json_t *fact)
{
	struct buffer text = {0};
	const char *key;
	json_t *member;
	json_object_foreach (fact, key, member) {
		/* A pool grows and shrinks with the load. */
		if (strcmp(key, "processes") == 0)
			continue;
		buffer_printf(&text, "%s%s=", text.length ? " " : "", key);
		add_plainly(&text, member);
	}
	if (!json_is_object(fact))
		add_plainly(&text, fact);
	if (text.length > LONGEST_FACT)
		buffer_truncate(&text, LONGEST_FACT);
	json_t *described = json_text(buffer_text(&text));
	buffer_release(&text);
	return described;
}

json_t *load_environment(const struct load_run *run)
{
	static const char *const keys[] = {
		"php", "sapi", "runtime", "workerMode", "workers", "cores", "opcache", "settings", "pool", "database"};
	json_t *environment = json_pack("{ss}", "php", "unknown");
	for (size_t i = 0; i < COUNT_OF(keys); i++) {
		json_t *fact = json_object_get(run->server, keys[i]);
		if (fact && !json_is_null(fact))
			json_object_set_new(environment, keys[i], describe_fact(fact));
	}
	return environment;
}

/* What was measured beside the code, in words. Tally's own server has another port each time. */
static json_t *describe_version(const struct load_run *run, const struct load_route *route)
{
	struct buffer text = {0};
	buffer_printf(&text, "%s %.*s", load_mode_names[route->mode], LONGEST_ORIGIN,
		run->is_own_server ? "own-server" : route->origin);
	if (route->levels.count && route->levels.items[0].http_version == 20)
		buffer_add(&text, " HTTP/2");
	if (run->io_delay >= 0 && strcmp(route->name, STANDARD_IO_ROUTE) == 0)
		buffer_printf(&text, " %dms", run->io_delay);
	json_t *version = json_text(text.bytes);
	buffer_release(&text);
	return version;
}

bool route_result_has_failed(const struct result *result)
{
	const char *status = json_text_at(result->details, "status");
	return !status || strcmp(status, FAILED) == 0;
}

static json_t *describe_route(const struct load_run *run, const struct load_route *route)
{
	bool has_failed = load_route_has_failed(route);
	json_t *whole = load_route_to_json(route);
	json_t *result = json_pack("{sO so s{ss so}}", "id", json_object_get(whole, "name"), "checksum",
		describe_version(run, route), "details", "status",
		has_failed ? FAILED : peak_kind_names[route->peak_kind], "route", whole);
	bool is_steady = route->steady.fates[FATE_SUCCESS] && !load_phase_was_sent_late(&route->steady);
	double values[VALUE_COUNT] = {
		[VALUE_RATE] = route->peak_kind == PEAK_MAXIMUM ? route->peak_rate : NAN,
		[VALUE_P50] = is_steady ? round(route->steady.percentiles[PERCENTILE_50] * 1e9) : NAN,
		[VALUE_P99] = is_steady ? round(route->steady.percentiles[PERCENTILE_99] * 1e9) : NAN,
	};
	for (size_t i = 0; !has_failed && i < VALUE_COUNT; i++)
		if (isfinite(values[i]))
			json_object_set_new(result, value_key(INSTRUMENT_LOAD, i), json_real(values[i]));
	return result;
}

bool record_add_load(struct record *record, const struct load_run *run, struct error *error)
{
	json_t *rest = load_run_to_json(run);
	json_object_del(rest, "routes");
	json_object_del(rest, "history");
	json_object_set_new(record->facts.settings, SETTING, rest);
	json_t *ids = json_object();
	bool added = true;
	for (size_t i = 0; added && i < run->routes.count; i++) {
		json_t *result = describe_route(run, &run->routes.items[i]);
		added = record_add_from_json(record, result, ids, error);
		json_decref(result);
	}
	json_decref(ids);
	return added;
}

void facts_add_limits(struct run_facts *facts, const struct load_run *run, const struct load_limits *limits)
{
	json_t *all = json_object();
	for (size_t i = 0; i < run->routes.count; i++) {
		char *name = text_escaped(run->routes.items[i].name, TEXT_LINE);
		if (limits[i].min_rate > 0 || limits[i].max_p99 > 0)
			json_object_set_new(all, name,
				json_pack("{sf sf}", "minRps", limits[i].min_rate, "maxP99Seconds", limits[i].max_p99));
		free(name);
	}
	json_object_set_new(facts->settings, "limits", all);
}

static double read_limit(const json_t *limits, const char *key)
{
	return fmin(fmax(json_number_value(json_object_get(limits, key)), 0), LARGEST_LIMIT);
}

struct load_limits *revive_limits(const struct record *record)
{
	const json_t *all = json_object_get(record->facts.settings, "limits");
	struct load_limits *limits = xcalloc(record->results.count, sizeof *limits);
	for (size_t i = 0; i < record->results.count; i++) {
		const json_t *own = json_object_get(all, record->results.items[i].id);
		limits[i] = (struct load_limits){read_limit(own, "minRps"), read_limit(own, "maxP99Seconds")};
	}
	return limits;
}

bool revive_load(struct load_run *run, const struct record *record, struct error *error)
{
	struct error problem = {0};
	json_t *rest = json_object_get(record->facts.settings, SETTING);
	json_t *root = json_is_object(rest) ? json_copy(rest) : json_object();
	json_t *routes = json_array();
	for (size_t i = 0; i < record->results.count; i++) {
		json_t *route = json_object_get(record->results.items[i].details, "route");
		json_array_append(routes, route ? route : json_null());
	}
	json_object_set_new(root, "routes", routes);
	if (!load_run_from_json(run, root, &problem))
		error_note(error, "Run %" PRId64 " of the history %s.", record->facts.id, problem.message);
	json_decref(root);
	error_release(&problem);
	return !error->message;
}
