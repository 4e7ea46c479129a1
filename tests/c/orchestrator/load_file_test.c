/* The stored form of a load test: what is written is read again, and what contradicts itself is not. */
#include "load_runs.h"

#include "base/text.h"
#include "report/json.h"
#include "results/load_file.h"

/* The error, or "". Valid until the next call. */
static const char *refusal_of(const char *bytes, size_t length)
{
	static char refusal[200];
	struct buffer text = {0};
	struct load_run run;
	struct error error = {0};
	buffer_append(&text, bytes, length);
	CHECK(load_file_parse(&run, &text, &error) == !error.message);
	snprintf(refusal, sizeof refusal, "%s", error.message ? error.message : "");
	error_release(&error);
	load_run_release(&run);
	buffer_release(&text);
	return refusal;
}

static char *text_of(const struct load_run *run)
{
	struct buffer text = {0};
	json_append_compact(&text, load_run_to_json(run));
	return buffer_detach(&text);
}

static void add_random_route(struct load_run *run, uint64_t *seed)
{
	static const char *const names[] = {"/a?b=***", "\033[2J\n::error::", "##[group]\xFF", "</script>\xE2\x80\xAE"};
	char *name = xformat("%s%zu", names[random_below(seed, COUNT_OF(names))], run->routes.count);
	if (random_below(seed, 5)) {
		double time = (1 + random_below(seed, 1000000)) * 1e-7;
		struct load_route *route = add_route(run, name, 1 + random_below(seed, 9), time);
		route->mode = random_below(seed, LOAD_MODE_COUNT);
		add_failures(&route->steady, FATE_STATUS, "HTTP 500", random_below(seed, 3));
		add_failures(&route->levels.items[2], FATE_TIMEOUT, "time-out", random_below(seed, 3));
	} else {
		add_unreached(run, name);
	}
	free(name);
}

static void check_same(const struct load_run *run, const struct load_run *twin)
{
	CHECK(twin->started_at == run->started_at && twin->io_delay == run->io_delay && twin->workers == run->workers &&
		twin->cores == run->cores && twin->most_connections == run->most_connections);
	CHECK(twin->is_insecure == run->is_insecure && twin->is_own_server == run->is_own_server &&
		twin->timeout == run->timeout && twin->pace.steady == run->pace.steady &&
		!twin->server == !run->server);
	for (size_t i = 0; CHECK(twin->routes.count == run->routes.count) && i < run->routes.count; i++) {
		const struct load_route *route = &run->routes.items[i], *again = &twin->routes.items[i];
		CHECK(again->mode == route->mode && again->peak_kind == route->peak_kind &&
			again->peak_rate == route->peak_rate && again->concurrency == route->concurrency);
		CHECK(isnan(route->round_trip) ? isnan(again->round_trip)
					       : fabs(again->round_trip - route->round_trip) < 1e-9);
		CHECK(again->levels.count == route->levels.count &&
			load_phase_due(&again->steady) == load_phase_due(&route->steady) &&
			fabs(again->steady.percentiles[PERCENTILE_99] - route->steady.percentiles[PERCENTILE_99]) <
				1e-9);
		CHECK(load_route_has_failed(again) == load_route_has_failed(route));
	}
}

static void test_round_trip(uint64_t seed)
{
	struct load_run run = new_run();
	run.io_delay = (int)random_below(&seed, 10002) - 1;
	run.workers = random_below(&seed, 3);
	run.cores = random_below(&seed, 3);
	run.is_insecure = random_below(&seed, 2);
	run.is_own_server = random_below(&seed, 2);
	if (random_below(&seed, 2))
		run.server = json_pack("{s{s[s]}}", "##[a]", "\xC2\x9B", "\xE2\x80\xAE##vso[b]");
	for (size_t count = 1 + random_below(&seed, 4); count; count--)
		add_random_route(&run, &seed);
	char *bytes = text_of(&run);
	struct load_run twin;
	struct error error = {0};
	CHECK(text_is_harmless(bytes));
	if (CHECK(load_file_parse(&twin, &(struct buffer){bytes, strlen(bytes), 0}, &error)))
		check_same(&run, &twin);
	CHECK_HAS(refusal_of(bytes, random_below(&seed, (uint32_t)strlen(bytes))), "is cut short");
	error_release(&error);
	load_run_release(&twin);
	load_run_release(&run);
	free(bytes);
}

static const char *refusal_after(const char *text, const char *from, const char *to)
{
	const char *at = strstr(text, from);
	if (!CHECK(at))
		return from;
	char *changed = xformat("%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
	const char *refusal = refusal_of(changed, strlen(changed));
	free(changed);
	return refusal;
}

static void test_contradictions(void)
{
	static const char *const cases[][3] = {
		{"\"version\":1", "\"version\":2", "was written by a newer Tally"},
		{"\"version\":1", "\"version\":0", "its \"version\""},
		{"tally-load", "tally-times", "is a timed run of \"tally time\", and not a load test"},
		{"\"format\":\"tally-load\"", "\"shard\":1", "has counts, and is not a load test"},
		{"\"insecure\":false", "\"insecure\":0", "its \"insecure\""},
		{"\"server\":null", "\"server\":[]", "its \"server\""},
		{"\"routes\":[", "\"routes\":[],\"other\":[", "it has no routes"},
		{"\"name\":\"b\"", "\"name\":\"a\"", "it has the route a twice"},
		{"\"name\":\"a\"", "\"name\":\"a\\u001b\"", "a route has no name that can be shown"},
		{"\"self-test\"", "\"near\"", "\"mode\" of the route a"},
		{"\"maximumRps\":40.0", "\"maximumRps\":400.0", "\"maximumRps\" of the route a"},
		{"\"maximumRps\":null", "\"maximumRps\":80.0", "\"maximumRps\" of the route b"},
		{"\"kind\":\"maximum\",\"rps\":40.0", "\"kind\":\"maximum\",\"rps\":41.0", "\"peak\" of the route a"},
		{"\"concurrency\":4", "\"concurrency\":3", "\"peak\" of the route a"},
		{"\"connections\":2", "\"connections\":4", "\"levels\" of the route a"},
		{"\"successes\":60", "\"successes\":61", "\"levels\" of the route a"},
		{"\"roundTripNs\":1000000", "\"roundTripNs\":null", "\"roundTripNs\" of the route a"},
		{"\"steady\":{", "\"steady\":null,\"other\":{", "\"steady\" of the route a"},
	};
	struct load_run run = new_run();
	add_route(&run, "a", 4, 0.1);
	add_route(&run, "b", 8, 0.1);
	char *text = text_of(&run);
	CHECK_TEXT(refusal_after(text, "{", "\xEF\xBB\xBF{\"later\":1,"), "");
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		CHECK_HAS(refusal_after(text, cases[i][0], cases[i][1]), cases[i][2]);
	free(text);
	load_run_release(&run);
}

static void test_limits(void)
{
	struct load_run run = new_run();
	while (run.routes.count <= LOAD_MOST_ROUTES)
		add_unreached(&run, "a");
	char *text = text_of(&run);
	CHECK_TEXT(refusal_of(text, strlen(text)), "has more than the limit of 100 routes");
	struct buffer nested = {0};
	buffer_repeat(&nested, '[', 1000000);
	CHECK_TEXT(refusal_of(nested.bytes, nested.length), "has more than the limit of 1000000 JSON values");
	buffer_release(&nested);
	free(text);
	load_run_release(&run);
}

/* This file was saved by format 1, and must open for as long as that is read. */
static void test_saved_file(void)
{
	struct load_run run;
	struct error error = {0};
	if (CHECK(load_file_read("../tests/fixtures/load/format-1.json", &run, &error) && run.routes.count == 4)) {
		CHECK(run.is_own_server && run.io_delay == 100 && json_object_get(run.server, "sapi"));
		CHECK_TEXT(run.routes.items[3].name, "io");
		CHECK(run.routes.items[3].peak_kind == PEAK_MAXIMUM && !load_route_has_failed(&run.routes.items[3]));
		CHECK(fabs(load_route_service_time(&run.routes.items[3]) - 0.1) < 0.005);
	}
	error_release(&error);
	load_run_release(&run);
}

int main(void)
{
	for (uint64_t seed = 1; seed <= 100; seed++)
		test_round_trip(seed);
	test_contradictions();
	test_limits();
	test_saved_file();
	return check_finish("load_file");
}
