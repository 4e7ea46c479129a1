/* What the reports of a load test say, and what they must not. */
#include "load_runs.h"

#include "base/text.h"
#include "report/json.h"
#include "report/load_report.h"
#include "report/load_words.h"
#include "report/terminal.h"

static struct buffer shown;

/* Valid until the next call. */
static const char *laid_out(struct document *document)
{
	buffer_truncate(&shown, 0);
	terminal_render(&(struct terminal){0}, &shown, document);
	document_release(document);
	struct strings lines = {0};
	strings_split(&lines, shown.bytes, '\n');
	for (size_t i = 0; i < lines.count; i++)
		if (!CHECK(text_width(lines.items[i]) <= 80))
			puts(lines.items[i]);
	strings_release(&lines);
	CHECK(text_is_harmless(shown.bytes));
	return shown.bytes;
}

static const char *text_of(struct load_report report)
{
	struct document document = {0};
	load_report_compose(&document, &report);
	return laid_out(&document);
}

/* With single spaces in place of the layout. */
static const char *words_of(struct load_report report)
{
	char *to = (char *)text_of(report);
	for (const char *from = to; *from; from++)
		if (!strchr(" \n", *from) || to[-1] != ' ')
			*to++ = *from == '\n' ? ' ' : *from;
	*to = '\0';
	return shown.bytes;
}

static const char *json_of(struct load_report report)
{
	buffer_truncate(&shown, 0);
	json_append_compact(&shown, load_report_to_json(&report));
	return shown.bytes;
}

static json_t *fpm(int workers, bool has_opcache)
{
	return json_pack("{si ss ss sb si s{sb} s{ss} s{ss si} sn}", "tally", 1, "php", "8.4.1", "sapi", "fpm-fcgi",
		"workerMode", false, "workers", workers, "opcache", "enabled", has_opcache, "settings", "memory_limit",
		"128M", "pool", "manager", "static", "size", workers, "database");
}

static void test_whole_text(void)
{
	struct load_run run = new_run();
	run.server = fpm(4, true);
	run.workers = 4;
	run.io_delay = 100;
	add_route(&run, "io", 4, 0.1);
	CHECK_TEXT(text_of((struct load_report){.run = &run}),
		"Load test\n"
		"  Target     http://app.test, HTTP/1.1\n"
		"  Load       Self-test: made on the server's own CPUs, so each rate is a floor.\n"
		"  Generator  Z80, 1 core, 1 GiB\n"
		"  Pace       standard (warm-up 3 s, level 6 s, steady 10 s), I/O delay 100 ms\n"
		"  Server     PHP 8.4.1, SAPI fpm-fcgi, worker mode off, 4 workers\n"
		"  Pool       manager=static, size=4\n"
		"  Opcache    enabled=on\n"
		"  Settings   memory_limit=128M\n"
		"\n"
		"io\n"
		"  Service time: 99.0 ms (100 ms at one connection, less 1.00 ms of round trip).\n"
		"\n"
		"  Connections   Requests/s      p50       p99   Failed\n"
		"            1         10.0   100 ms   ~140 ms        0\n"
		"            2         20.0   100 ms   ~140 ms        0\n"
		"            4         40.0   100 ms   ~140 ms        0\n"
		"            8         40.0   200 ms   ~280 ms        0\n"
		"\n"
		"  Maximum: 40.0 requests a second, with 4 connections (self-test).\n"
		"  Steady: 28.0 requests a second asked, 28.0 achieved (280 due).\n"
		"\n"
		"     p50      p75      p90      p95       p99     p99.9   Slowest\n"
		"  100 ms   110 ms   120 ms   130 ms   ~140 ms   ~150 ms    160 ms\n"
		"\n"
		"Summary\n"
		"\n"
		"  Route   Requests/s   Conn.   Service      p50       p99   Failed\n"
		"  io            40.0       4   99.0 ms   100 ms   ~140 ms        0\n"
		"\n"
		"  - Self-test: made on the server's own CPUs, so each rate is a floor.\n"
		"  - ~ is a rough percentile: fewer than 5 requests lie above it.\n"
		"\n"
		"Passed: 1 route, no failed request.\n");
	load_run_release(&run);
}

static void test_lower_bounds(void)
{
	struct load_run run = new_run();
	run.most_connections = 8;
	add_route(&run, "rising", 8, 0.1);
	struct load_route *route = add_route(&run, "bound", 4, 1e-4);
	route->mode = LOAD_PAIRED;
	route->levels.items[2].generator_busy = 1;
	route->levels.items[1].mean /= 3;
	levels_judge(route);
	const char *words = words_of((struct load_report){.run = &run});
	CHECK_LACKS(words, "aximum");
	CHECK_HAS(words, "At least 80.0 requests a second, with 8 connections (self-test). The sweep never flattened");
	CHECK_HAS(words, "Allow more connections, with --max-connections");
	CHECK_HAS(words, "At least 40,000 requests a second, with 4 connections (paired). The generator was the limit");
	CHECK_HAS(words, "2 20,000 100 µs 140 µs 0 not used 4 40,000 100 µs 140 µs 0 generator busy");
	CHECK_HAS(words, "rising ≥ 80.0 8");
	CHECK_HAS(
		json_of((struct load_report){.run = &run}), "\"maximumRps\":null,\"peak\":{\"kind\":\"still-rising\"");
	struct document document = {0};
	load_report_add_summary(&document, &run);
	CHECK_HAS(laid_out(&document), "- rising: At least 80.0");
	load_run_release(&run);
}

static void test_failures_and_doubts(void)
{
	struct load_run run = new_run();
	run.io_delay = 250;
	run.pace = LOAD_QUICK_PACE;
	run.is_insecure = true;
	struct load_route *route = add_route(&run, "a", 4, 0.1);
	route->steady.rate = 20;
	route->steady.generator_lateness = 0.09;
	add_failures(&route->levels.items[3], FATE_STATUS, "HTTP 502", 1000);
	for (int status = 400; status < 409; status++) {
		char *cause = xformat("HTTP %d", status);
		add_failures(&route->steady, FATE_STATUS, cause, 2);
		free(cause);
	}
	add_unreached(&run, "b");
	route = add_route(&run, "c", 4, 0.1);
	route->peak_rate = route->levels.items[3].rate = 41;
	const char *words = words_of((struct load_report){.run = &run});
	CHECK_HAS(words, "a: Of 1,958 requests, 940 succeeded and 1,018 failed: HTTP 502 (1,000), HTTP 400 (2),");
	CHECK_HAS(words, "HTTP 406 (2), other causes (4).");
	CHECK_HAS(words, "a: The steady phase fell short: 20.0 of the 28.0 requests");
	CHECK_HAS(words, "a: The generator sent 1 in 100 steady requests at least 90.0 ms late.");
	CHECK_LACKS(words, "c: ");
	CHECK_HAS(words, "Maximum: 41.0 requests a second, within 5 % from 4 connections");
	CHECK_HAS(words, "b - - - - - - c");
	CHECK_HAS(words, "b: Cannot connect. Failed: 2 of 3 routes.");
	CHECK_HAS(words, "Not a standard run: the route io waits 250 ms, not 100 ms.");
	CHECK_HAS(words, "Not a standard run: a level takes 1 s, not 6 s.");
	CHECK_HAS(words, "TLS certificates were not verified");
	load_run_release(&run);
}

static void test_limits(void)
{
	struct load_run run = new_run();
	add_route(&run, "a", 4, 0.100001);
	add_route(&run, "b", 8, 0.1);
	struct load_limits limits[] = {{39, 0.15}, {80, 0}, {1, 1}};
	struct load_report report = {.run = &run, .limits = limits};
	CHECK(load_report_passes(&report));
	CHECK_HAS(words_of(report), "Passed: 2 routes, no failed request, all limits met.");
	limits[0].min_rate = 40;
	limits[1] = (struct load_limits){100, 0.1};
	add_unreached(&run, "c");
	const char *words = words_of(report);
	CHECK_HAS(words, "met - a: The rough p99 of 140 ms meets the limit of 150 ms. Failures");
	CHECK_HAS(words, "a: The rate of 39.99960/s is below the limit of 40/s.");
	CHECK_HAS(words, "b: The rate's lower bound of 80.0/s is below the limit of 100/s.");
	CHECK_HAS(words, "b: The p99 of 140 ms is above the limit of 100 ms.");
	CHECK_HAS(words, "c: There is no p99 to hold against the limit of 1000 ms. Failed: 3 of 3 routes.");
	CHECK_HAS(json_of(report),
		"\"passed\":false,\"limits\":{\"minRps\":{\"limit\":40.0,\"met\":false},"
		"\"maxP99Ns\":{\"limit\":150000000,\"met\":true}}");
	load_run_release(&run);
}

static void test_comparison(void)
{
	struct load_run before = new_run(), run = new_run();
	before.server = fpm(2, false);
	run.server = fpm(4, true);
	before.workers = 2;
	run.workers = 4;
	add_route(&before, "gone", 4, 0.1);
	add_route(&before, "more\033", 2, 0.01);
	add_route(&run, "more\033", 4, 0.0101);
	add_route(&before, "slower", 4, 0.1);
	add_route(&run, "slower", 4, 0.2)->mode = LOAD_PAIRED;
	add_route(&before, "bound", 2, 0.01);
	add_route(&run, "bound", 8, 0.01);
	add_route(&before, "instant", 4, 0.01)->round_trip = 1;
	add_route(&run, "instant", 4, 0.01);
	add_unreached(&before, "down");
	add_route(&run, "down", 4, 0.01);
	add_route(&before, "failing", 2, 0.01);
	add_failures(&add_route(&run, "failing", 4, 0.01)->steady, FATE_TIMEOUT, "time-out", 1);
	add_route(&run, "new", 4, 0.1);
	struct load_report report = {.run = &run, .before = &before, .before_name = "old.json"};
	const char *words = words_of(report);
	CHECK_HAS(words,
		"Compared with old.json The runs differ in: mode: paired and self-test, was self-test workers: 4, was 2 "
		"server.opcache.enabled: on, was off server.pool.size: 4, was 2 Route");
	CHECK_HAS(words, "more\\x1B Rate 200 396 +98.0 % better Service 9.90 ms 10.0 ms +1.0 % may be noise");
	CHECK_HAS(words, "slower Rate 40.0 20.0 -50.0 % worse Service 99.0 ms 198 ms +100 % worse");
	CHECK_HAS(words, "p50 100 ms 200 ms +100 % other rate p99 ~140 ms ~280 ms +100 % too brief");
	CHECK_HAS(words, "bound Rate 200 ≥ 800 - lower bound");
	CHECK_HAS(words, "Service 0 9.90 ms - may be noise");
	CHECK_HAS(words, "down Rate - 400 - not measured");
	CHECK_HAS(words, "failing Rate 200 400 +100 % had failures");
	CHECK_HAS(words, "New: new - Gone: gone - Only one run is a self-test.");
	CHECK_HAS(words, "\"other rate\": the steady rates differ");
	CHECK_LACKS(words, "sent late");
	CHECK_HAS(json_of(report), "{\"before\":200.0,\"now\":800.0,\"ratio\":null,\"reading\":\"lower-bound\"}");
	CHECK_HAS(shown.bytes, "\"new\":[\"new\"],\"gone\":[\"gone\"]");
	report.before = &run;
	CHECK_HAS(words_of(report), "Nothing that the runs recorded");
	load_run_release(&before);
	before = new_run();
	add_route(&before, "other", 4, 0.1);
	report.before = &before;
	CHECK_HAS(words_of(report), "No route has the same name in both runs");
	load_run_release(&before);
	load_run_release(&run);
}

static void test_readings(void)
{
	struct load_run run = new_run();
	add_route(&run, "before", 2, 0.01);
	struct load_route *now = add_route(&run, "now", 4, 0.02);
	const struct load_route *before = &run.routes.items[0];
	CHECK(load_change_of(now, before, FIGURE_P99).reading == READING_WORSE);
	CHECK(load_change_of(before, now, FIGURE_P50).reading == READING_BETTER);
	now->steady.seconds = now->levels.items[2].seconds = 0.5;
	CHECK(load_change_of(now, before, FIGURE_P50).reading == READING_TOO_BRIEF);
	CHECK(load_change_of(now, before, FIGURE_RATE).reading == READING_TOO_BRIEF);
	now->steady.generator_lateness = 0.1;
	CHECK(load_change_of(now, before, FIGURE_P50).reading == READING_SENT_LATE);
	now->steady.rate /= 2;
	CHECK(load_change_of(before, now, FIGURE_P50).reading == READING_FELL_SHORT);
	CHECK(load_change_of(now, before, FIGURE_SERVICE).reading == READING_WORSE);
	load_run_release(&run);
}

static void test_users_text(void)
{
	struct load_run run = new_run();
	run.server = json_pack("{ss s{ss} s[i]}", "sapi", "\033[2J\n::stop-commands::x", "settings", "##[error]",
		"\xE2\x80\xAE", "::warning::", 1);
	add_route(&run, "http://app.test/articles/日本語のページ", 4, 0.1);
	add_route(&run, "::error::\n\033", 4, 0.1);
	const char *words = words_of((struct load_report){.run = &run});
	CHECK_HAS(words, "1. http://app.test/articles/日本語のページ Service time");
	CHECK_HAS(words, "1. /articles/日… 40.0");
	CHECK_HAS(words, "SAPI \\x1B[2J\\x0A");
	CHECK(text_is_harmless(json_of((struct load_report){.run = &run})));
	load_run_release(&run);
}

static void test_numbers(void)
{
	CHECK_TEXT(load_rate_text(0.0314).text, "0.031");
	CHECK_TEXT(load_rate_text(9.996).text, "10.0");
	CHECK_TEXT(load_rate_text(99.96).text, "100");
	CHECK_TEXT(load_rate_text(999999.6).text, "1,000,000");
	CHECK_TEXT(load_count_text(UINT64_MAX).text, "18,446,744,073,709,551,615");
	struct load_phase phase = new_phase(1, 1, 499, 0.1);
	CHECK_TEXT(load_percentile_text(&phase, PERCENTILE_99).text, "~140 ms");
	phase.fates[FATE_SUCCESS]++;
	CHECK_TEXT(load_percentile_text(&phase, PERCENTILE_99).text, "140 ms");
}

int main(void)
{
	test_whole_text();
	test_lower_bounds();
	test_failures_and_doubts();
	test_limits();
	test_comparison();
	test_readings();
	test_users_text();
	test_numbers();
	buffer_release(&shown);
	return check_finish("load_report");
}
