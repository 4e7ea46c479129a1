/* A machine's report that is accepted can be shown and compared, and is the same when written and read again. */
#include "base/text.h"
#include "fuzz.h"
#include "json_mutator.h"
#include "report/json.h"
#include "report/rating_report.h"
#include "report/terminal.h"
#include "results/rating_file.h"

static bool parse(struct rating *rating, const struct buffer *text)
{
	struct error error = {0};
	return fuzz_outcome(rating_file_parse(rating, text, &error), &error);
}

static void check_shown(const struct rating_report *report)
{
	struct buffer out = {0};
	struct document document = {0};
	rating_report_add_start(&document, report);
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++)
		rating_report_add_stage(&document, report, part);
	rating_report_add_end(&document, report);
	terminal_render(&(struct terminal){0}, &out, &document);
	json_append(&out, rating_report_to_json(report));
	REQUIRE(strlen(out.bytes) == out.length && text_is_harmless(out.bytes));
	document_release(&document);
	buffer_release(&out);
}

/* Each figure is compared with the next, so that one input has two sides. */
static void rotate_figures(struct rating_stage *stage)
{
	for (size_t i = 1; i < stage->figures.count; i++) {
		double value = stage->figures.items[0].value;
		stage->figures.items[0].value = stage->figures.items[i].value;
		stage->figures.items[i].value = value;
	}
}

static void check_accepted(const struct rating *rating)
{
	struct buffer text = {0};
	struct rating twin;
	json_append(&text, rating_to_json(rating));
	REQUIRE(parse(&twin, &text));
	for (enum rating_part part = 0; part < RATING_PART_COUNT; part++) {
		const struct rating_stage *first = &rating->stages[part];
		struct rating_stage *again = &twin.stages[part];
		REQUIRE(first->status == again->status && first->figures.count == again->figures.count);
		REQUIRE(json_equal(first->settings, again->settings) && json_equal(first->facts, again->facts));
		rotate_figures(again);
	}
	check_shown(&(struct rating_report){.rating = rating});
	check_shown(&(struct rating_report){rating, "now.json", &twin, "before.json"});
	rating_release(&twin);
	buffer_release(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct buffer text = {0};
	struct rating rating;
	buffer_append(&text, (const char *)bytes, length);
	if (parse(&rating, &text))
		check_accepted(&rating);
	rating_release(&rating);
	buffer_release(&text);
	return 0;
}
