#include "report/load_facts.h"

#include <math.h>

#include "base/json.h"
#include "base/text.h"
#include "compare/load_change.h"
#include "process/message.h"
#include "report/json.h"
#include "results/environment.h"

/* The server may say anything, and at any length. The JSON has all of it. */
enum {
	LONGEST_VALUE = 60,
	MOST_VALUES = 60
};

static const char *const mode_sentences[LOAD_MODE_COUNT] = {
	"Self-test: made on the server's own CPUs, so each rate is a floor.",
	"Remote: from this machine, over the network.",
	"Paired: from a machine that joined.",
};

static char *short_text(const char *text)
{
	struct buffer escaped = {0};
	text_escape(&escaped, text, strlen(text), TEXT_LINE);
	text_shorten(&escaped, LONGEST_VALUE);
	return buffer_detach(&escaped);
}

/* Whole, so that values that differ late still differ. */
static char *value_text(const json_t *value)
{
	if (json_is_string(value))
		return json_string_length(value) ? text_escaped(json_string_value(value), TEXT_LINE) : xstrdup("\"\"");
	if (json_is_boolean(value))
		return xstrdup(json_is_true(value) ? "on" : "off");
	struct buffer text = {0};
	json_append_compact(&text, json_incref((json_t *)value));
	char *escaped = text_escaped(buffer_text(&text), TEXT_LINE);
	buffer_release(&text);
	return escaped;
}

static bool is_known(const json_t *value)
{
	return value && !json_is_null(value);
}

static void add_value(struct strings *parts, const char *prefix, const json_t *value, const char *suffix)
{
	if (!is_known(value))
		return;
	char *whole = value_text(value);
	char *text = short_text(whole);
	strings_take(parts, xformat("%s%s%s", prefix, text, suffix));
	free(text);
	free(whole);
}

static void add_members(struct strings *parts, json_t *object)
{
	const char *key;
	json_t *value;
	json_object_foreach (object, key, value) {
		if (parts->count == MOST_VALUES) {
			strings_add(parts, "…");
			return;
		}
		char *name = short_text(key);
		char *prefix = xformat("%s=", name);
		add_value(parts, prefix, value, "");
		free(prefix);
		free(name);
	}
}

/* Releases the parts. */
static void set_fact(json_t *facts, const char *label, struct strings *parts, const char *separator)
{
	char *text = strings_join(parts, separator);
	if (*text)
		json_object_set_new(facts, label, json_text(text));
	free(text);
	strings_release(parts);
}

static void add_count(struct strings *parts, unsigned count, const char *noun)
{
	if (count)
		strings_take(parts, xformat("%u %s%s", count, noun, text_plural(count)));
}

static void set_server(json_t *facts, const struct load_run *run)
{
	static const char *const groups[][2] = {
		{"pool", "Pool"}, {"opcache", "Opcache"}, {"settings", "Settings"}, {"database", "Database"}};
	struct strings parts = {0};
	json_t *rest = run->server ? json_copy(run->server) : json_object();
	if (run->is_own_server)
		strings_add(&parts, "Tally's own");
	add_value(&parts, "PHP ", json_object_get(rest, "php"), "");
	add_value(&parts, "", json_object_get(rest, "runtime"), "");
	add_value(&parts, "SAPI ", json_object_get(rest, "sapi"), "");
	add_value(&parts, "worker mode ", json_object_get(rest, "workerMode"), "");
	add_count(&parts, run->workers, "worker");
	add_count(&parts, run->cores, "core");
	set_fact(facts, "Server", &parts, ", ");
	for (size_t i = 0; i < COUNT_OF(groups); i++) {
		if (!json_is_object(json_object_get(rest, groups[i][0])))
			continue;
		add_members(&parts, json_object_get(rest, groups[i][0]));
		set_fact(facts, groups[i][1], &parts, ", ");
		json_object_del(rest, groups[i][0]);
	}
	static const char *const shown[] = {"tally", "php", "runtime", "sapi", "workerMode", "workers", "cores"};
	for (size_t i = 0; i < COUNT_OF(shown); i++)
		json_object_del(rest, shown[i]);
	add_members(&parts, rest);
	set_fact(facts, "Also", &parts, ", ");
	json_decref(rest);
}

static bool is_pace(const struct load_pace *pace, struct load_pace other)
{
	return fabs(pace->warm_up - other.warm_up) + fabs(pace->level - other.level) +
		fabs(pace->steady - other.steady) <
		1e-6;
}

static char *pace_text(const struct load_pace *pace)
{
	const char *name = is_pace(pace, LOAD_QUICK_PACE) ? "quick" : "custom";
	return xformat("%s (warm-up %.3g s, level %.4g s, steady %.4g s)",
		is_pace(pace, LOAD_STANDARD_PACE) ? "standard" : name, pace->warm_up, pace->level, pace->steady);
}

static void add_once(struct strings *parts, const char *text)
{
	if (!strings_contain(parts, text))
		strings_add(parts, text);
}

static void add_protocols(struct strings *parts, const struct load_run *run)
{
	for (size_t i = 0; i < run->routes.count; i++) {
		const struct load_route *route = &run->routes.items[i];
		if (!route->levels.count || !route->levels.items[0].http_version)
			continue;
		char *name = xformat("HTTP/%g", route->levels.items[0].http_version / 10.0);
		add_once(parts, name);
		free(name);
	}
}

static void set_target(json_t *facts, const struct load_run *run)
{
	struct strings parts = {0};
	for (size_t i = 0; i < run->routes.count; i++)
		add_once(&parts, run->routes.items[i].origin);
	add_protocols(&parts, run);
	set_fact(facts, "Target", &parts, ", ");
	/* Without a connection, the mode is not known. */
	for (size_t i = 0; i < run->routes.count; i++)
		if (!isnan(run->routes.items[i].round_trip))
			add_once(&parts, mode_sentences[run->routes.items[i].mode]);
	set_fact(facts, "Load", &parts, " ");
}

static void set_generator(json_t *facts, const json_t *machine)
{
	struct strings parts = {0};
	const char *cores = json_text_at(machine, "cores");
	add_value(&parts, "", json_object_get(machine, "cpu"), "");
	add_value(&parts, "", json_object_get(machine, "cores"), cores && strcmp(cores, "1") == 0 ? " core" : " cores");
	add_value(&parts, "", json_object_get(machine, "memory"), "");
	set_fact(facts, "Generator", &parts, ", ");
}

static void set_method(json_t *facts, const struct load_run *run)
{
	struct strings parts = {0};
	strings_take(&parts, pace_text(&run->pace));
	if (run->io_delay >= 0)
		strings_take(&parts, xformat("I/O delay %d ms", run->io_delay));
	if (run->most_connections < LOAD_MOST_CONNECTIONS)
		strings_take(&parts,
			xformat("at most %u connection%s", run->most_connections, text_plural(run->most_connections)));
	set_fact(facts, "Pace", &parts, ", ");
}

json_t *load_facts(const struct load_run *run)
{
	json_t *facts = json_object();
	set_target(facts, run);
	set_generator(facts, run->generator_machine);
	set_method(facts, run);
	set_server(facts, run);
	return facts;
}

void load_add_departures(const struct load_run *run, struct strings *sentences)
{
	if (run->io_delay >= 0 && run->io_delay != LOAD_STANDARD_IO_DELAY)
		strings_take(sentences,
			xformat("Not a standard run: the route io waits %d ms, not %d ms.", run->io_delay,
				LOAD_STANDARD_IO_DELAY));
	if (!is_pace(&run->pace, LOAD_STANDARD_PACE))
		strings_take(sentences,
			xformat("Not a standard run: a level takes %.4g s, not %g s.", run->pace.level,
				LOAD_STANDARD_PACE.level));
	if (run->is_insecure)
		strings_add(sentences, "TLS certificates were not verified (--insecure).");
}

/* Takes the text. */
static void set_term(json_t *terms, const char *key, char *text)
{
	char *escaped = text_escaped(key, TEXT_LINE);
	json_object_set_new(terms, escaped, json_text(text));
	free(escaped);
	free(text);
}

static void set_terms(json_t *terms, const char *prefix, json_t *object, bool may_nest)
{
	const char *key;
	json_t *value;
	json_object_foreach (object, key, value) {
		char *name = xformat("%s.%s", prefix, key);
		if (may_nest && json_is_object(value))
			set_terms(terms, name, value, false);
		else if (is_known(value))
			set_term(terms, name, value_text(value));
		free(name);
	}
}

/* Of the routes that both runs reached, so that a new route does not look like a changed setting. */
static void set_route_terms(json_t *terms, const struct load_run *run, const struct load_run *other)
{
	struct strings modes = {0};
	struct strings origins = {0};
	struct strings protocols = {0};
	for (size_t i = 0; i < run->routes.count; i++) {
		struct load_route *route = &run->routes.items[i];
		const struct load_route *twin = load_run_find(other, route->name);
		if (!twin || isnan(twin->round_trip) || isnan(route->round_trip))
			continue;
		add_once(&modes, load_mode_names[route->mode]);
		/* Its port is a new one each time. */
		add_once(&origins, run->is_own_server ? "Tally's own server" : route->origin);
		add_protocols(&protocols, &(struct load_run){.routes = {route, 1}});
	}
	strings_sort(&modes);
	strings_sort(&origins);
	strings_sort(&protocols);
	set_fact(terms, "mode", &modes, " and ");
	set_fact(terms, "target", &origins, " and ");
	set_fact(terms, "protocol", &protocols, " and ");
}

/* All that a result depends on besides the application, as an object of strings. */
static json_t *terms_of(const struct load_run *run, const struct load_run *other)
{
	json_t *terms = json_object();
	set_route_terms(terms, run, other);
	if (run->io_delay >= 0 && other->io_delay >= 0)
		set_term(terms, "I/O delay", xformat("%d ms", run->io_delay));
	set_term(terms, "pace", pace_text(&run->pace));
	set_term(terms, "time-out", xformat("%g s", run->timeout));
	set_term(terms, "most connections", xformat("%u", run->most_connections));
	set_term(terms, "TLS verification", xstrdup(run->is_insecure ? "off" : "on"));
	if (run->workers)
		set_term(terms, "workers", xformat("%u", run->workers));
	if (run->server && other->server)
		set_terms(terms, "server", run->server, true);
	else
		set_term(terms, "server", xstrdup(run->server ? "described" : "not described"));
	if (message_integer(run->server, "workers") == run->workers &&
		message_integer(other->server, "workers") == other->workers)
		json_object_del(terms, "server.workers");
	set_terms(terms, "generator", run->generator_machine, false);
	return terms;
}

void load_add_differences(const struct load_run *now, const struct load_run *before, struct strings *lines)
{
	json_t *new_terms = terms_of(now, before);
	json_t *old_terms = terms_of(before, now);
	environment_compare(new_terms, old_terms, lines);
	json_decref(old_terms);
	json_decref(new_terms);
}
