/* Whatever details an import has brought, a counted result can be shown in every format. */
#include "fuzz.h"
#include "history/record_json.h"
#include "history/revival.h"
#include "json_mutator.h"
#include "report/csv.h"
#include "report/gitlab.h"
#include "report/json.h"
#include "report/junit.h"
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

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct record record = {.facts = {.instrument = INSTRUMENT_COUNT, .environment = json_object()}};
	struct error error = {0};
	json_t *result = json_loadb((const char *)bytes, length, 0, NULL);
	json_t *ids = json_object();
	if (result && fuzz_outcome(record_add_from_json(&record, result, ids, &error), &error))
		show(&record);
	json_decref(ids);
	json_decref(result);
	record_release(&record);
	return 0;
}
