/* Whatever details an import has brought, a counted result or a route can be shown in every format. */
#include <math.h>

#include "fuzz.h"
#include "history/load_record.h"
#include "history/record_json.h"
#include "history/revival.h"
#include "json_mutator.h"
#include "report/csv.h"
#include "report/gitlab.h"
#include "report/json.h"
#include "report/junit.h"
#include "report/load_report.h"
#include "report/markdown.h"
#include "report/series.h"

static void show(const struct record *record)
{
	static void (*const renderers[])(struct buffer *, const struct report *) = {json_render, markdown_render,
		junit_render, gitlab_render, csv_render, series_render_bencher, series_render_github};
	struct suite suite = {0};
	revive_counts(&suite, record, "/project");
	struct report report = {
		&suite, &suite.cases, record->facts.environment, .rerun = "tally run", .shows_table = true};
	for (size_t i = 0; i < COUNT_OF(renderers); i++) {
		struct buffer out = {0};
		renderers[i](&out, &report);
		REQUIRE(out.length && strlen(out.bytes) == out.length && !strchr(out.bytes, '\033'));
		buffer_release(&out);
	}
	suite_release(&suite);
}

/* What can be shown can be recorded again, and then has a rate only if that is a maximum. */
static void show_load(struct record *record, json_t *settings)
{
	struct load_run run = {0};
	struct error error = {0};
	record->facts.settings = json_incref(settings);
	if (fuzz_outcome(revive_load(&run, record, &error), &error)) {
		struct load_limits *limits = revive_limits(record);
		struct load_report report = {.run = &run, .limits = limits};
		struct document document = {0};
		load_report_compose(&document, &report);
		document_release(&document);
		json_decref(load_report_to_json(&report));
		free(limits);

		struct record again = {.facts = {.instrument = INSTRUMENT_LOAD,
					       .settings = json_object(),
					       .environment = load_environment(&run)}};
		REQUIRE(!run_facts_flaw(&again.facts));
		if (fuzz_outcome(record_add_load(&again, &run, &error), &error))
			REQUIRE(isnan(again.results.items->values[VALUE_RATE]) ==
				(run.routes.items->peak_kind != PEAK_MAXIMUM ||
					load_route_has_failed(run.routes.items)));
		record_release(&again);
	}
	load_run_release(&run);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct record record = {.facts = {.instrument = INSTRUMENT_COUNT, .environment = json_object()}};
	struct error error = {0};
	json_t *result = json_loadb((const char *)bytes, length, 0, NULL);
	json_t *ids = json_object();
	if (result && fuzz_outcome(record_add_from_json(&record, result, ids, &error), &error)) {
		show(&record);
		show_load(&record, json_object_get(result, "settings"));
	}
	json_decref(ids);
	json_decref(result);
	record_release(&record);
	return 0;
}
