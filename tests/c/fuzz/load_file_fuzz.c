/* A load test that is accepted can be shown and compared in every form, and is the same when written and read again. */
#include "base/text.h"
#include "fuzz.h"
#include "json_mutator.h"
#include "report/json.h"
#include "report/load_page.h"
#include "report/terminal.h"
#include "results/load_file.h"

static bool parse(struct load_run *run, const struct buffer *text)
{
	struct error error = {0};
	return fuzz_outcome(load_file_parse(run, text, &error), &error);
}

static void check_harmless(struct buffer *out)
{
	REQUIRE(out->length && strlen(out->bytes) == out->length && text_is_harmless(out->bytes));
	buffer_release(out);
}

static void check_shown(const struct load_report *report)
{
	struct buffer out = {0};
	struct document document = {0};
	load_report_compose(&document, report);
	load_report_add_summary(&document, report->run);
	terminal_render(&(struct terminal){0}, &out, &document);
	document_release(&document);
	check_harmless(&out);
	json_append(&out, load_report_to_json(report));
	REQUIRE(out.length > 1);
	check_harmless(&out);
	load_page_encode(&out, report);
	check_harmless(&out);
}

/* Each route is compared with the next, so that one input has two sides. */
static void check_compared(const struct load_run *run, struct load_run *twin)
{
	struct load_limits limits[LOAD_MOST_ROUTES];
	struct load_route *routes = twin->routes.items;
	for (size_t i = 0; i < twin->routes.count; i++) {
		char *name = routes[0].name;
		routes[0].name = routes[i].name;
		routes[i].name = name;
		limits[i] = (struct load_limits){routes[i].peak_rate, routes[i].steady.seconds};
	}
	check_shown(&(struct load_report){run, limits, twin, "before.json"});
}

static void check_accepted(const struct load_run *run)
{
	struct buffer text = {0};
	struct load_run twin;
	json_append(&text, load_report_to_json(&(struct load_report){.run = run}));
	REQUIRE(parse(&twin, &text) && twin.routes.count == run->routes.count);
	for (size_t i = 0; i < run->routes.count; i++) {
		const struct load_route *first = &run->routes.items[i], *again = &twin.routes.items[i];
		REQUIRE(strcmp(first->name, again->name) == 0 && first->levels.count == again->levels.count);
		REQUIRE(first->peak_kind == again->peak_kind && first->peak_rate == again->peak_rate);
		REQUIRE(load_route_has_failed(first) == load_route_has_failed(again));
	}
	check_compared(run, &twin);
	load_run_release(&twin);
	buffer_release(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct buffer text = {0};
	struct load_run run;
	buffer_append(&text, (const char *)bytes, length);
	if (parse(&run, &text))
		check_accepted(&run);
	load_run_release(&run);
	buffer_release(&text);
	return 0;
}
