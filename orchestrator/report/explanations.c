#include "report/explanations.h"

#include <inttypes.h>

#include "base/text.h"
#include "compare/verdict.h"
#include "model/function_name.h"
#include "report/change.h"

/* Three names and three places then fit into an annotation. */
enum {
	LONGEST_NAME = 400
};

const struct explanation *explanation_of(const struct bench_case *bench_case)
{
	return bench_case->status == STATUS_SLOWER ? bench_case->explanation : NULL;
}

static void add_shortened(struct buffer *out, const char *text)
{
	struct buffer shortened = {0};
	buffer_add(&shortened, text);
	text_shorten(&shortened, LONGEST_NAME);
	buffer_add(out, buffer_text(&shortened));
	buffer_release(&shortened);
}

static void add_name(struct buffer *out, const struct explaining_function *function)
{
	char *place = function_place(
		&(struct profiled_function){.kind = function->kind, .file = function->file, .line = function->line});
	add_shortened(out, function->name);
	buffer_add(out, *place ? "  " : "");
	add_shortened(out, place);
	free(place);
}

static void add_amount(struct buffer *out, const struct explanation *explanation, int64_t amount)
{
	if (explanation->basis == BASIS_GROWTH)
		buffer_add(out, amount < 0 ? "-" : "+");
	buffer_add(out, metric_format(explanation->metric, llabs(amount)).text);
}

static void add_function(struct buffer *out, const struct explanation *explanation, size_t index)
{
	const struct explaining_function *function = &explanation->functions[index];
	buffer_printf(out, "\n%zu. ", index + 1);
	add_name(out, function);
	buffer_add(out, "\n   ");
	add_amount(out, explanation, function->self);
	buffer_add(out, " self, ");
	add_amount(out, explanation, function->inclusive);
	buffer_printf(out, " inclusive, %" PRId64 " call%s", function->calls, text_plural((size_t)function->calls));
	if (explanation->basis == BASIS_GROWTH && function->earlier_calls != function->calls)
		buffer_printf(out, " (was %" PRId64 ")", function->earlier_calls);
}

static void add_opening(struct buffer *out, const struct bench_case *bench_case)
{
	const struct explanation *explanation = bench_case->explanation;
	const char *metric = metric_names[explanation->metric];
	if (verdict_of_metric(bench_case, METRIC_INSTRUCTIONS) != STATUS_SLOWER &&
		verdict_of_metric(bench_case, METRIC_CYCLES) != STATUS_SLOWER)
		buffer_add(out, "\nOnly its memory is above what is allowed, and profiles do not show memory.");
	if (explanation->basis == BASIS_NO_GROWTH)
		buffer_printf(out,
			"\nThe earlier profile has about as many %s, or more, so it does not show the cause.", metric);
	if (explanation->basis == BASIS_GROWTH)
		buffer_printf(out, "\nThe functions that grew most, in %s:", metric);
	else
		buffer_printf(out, "\nThe heaviest functions, in %s; they need not be what grew:", metric);
}

void explanation_describe(struct buffer *out, const struct bench_case *bench_case)
{
	const struct explanation *explanation = explanation_of(bench_case);
	if (!explanation)
		return;
	if (explanation->basis == BASIS_UNSTEADY) {
		buffer_add(out,
			"\nIt did other work when it was counted again for a profile. --verify looks for the cause.");
	} else if (explanation->basis == BASIS_NO_PROFILE || !explanation->count) {
		buffer_add(out, "\nIt could not be profiled.");
	} else {
		add_opening(out, bench_case);
		for (size_t i = 0; i < explanation->count; i++)
			add_function(out, explanation, i);
	}
}

static void add_case(struct document *document, const struct bench_case *bench_case)
{
	struct buffer lines = {0};
	explanation_describe(&lines, bench_case);
	document_add(document, BLOCK_FAILURE, TONE_PLAIN, "%s", bench_case->id)->cause = xstrdup(lines.bytes + 1);
	buffer_release(&lines);
}

void explanations_add(struct document *document, const struct report *report, size_t most)
{
	struct cases slower = change_rank_slower(report->cases);
	size_t shown = 0;
	bool lacks_earlier = false;
	for (size_t i = 0; i < slower.count && shown < most && shown < MOST_EXPLAINED_CASES; i++) {
		const struct explanation *explanation = explanation_of(slower.items[i]);
		if (!explanation)
			continue;
		if (!shown++)
			document_add(document, BLOCK_HEADING, TONE_PLAIN, "Where the work goes");
		add_case(document, slower.items[i]);
		lacks_earlier |= explanation->basis == BASIS_HEAVIEST;
	}
	if (shown && shown < slower.count)
		document_add(document, BLOCK_TEXT, TONE_PLAIN,
			"That is %zu of the %zu slower cases, the worst first. Run another with --filter to have it explained.",
			shown, slower.count);
	if (lacks_earlier)
		document_add(document, BLOCK_TEXT, TONE_PLAIN,
			"To see what grew, run with --against=<ref>, or with --baseline=<results> of an earlier \"run --profile\".");
	cases_release(&slower);
}
