#include "report/report.h"

#include "base/text.h"
#include "compare/verdict.h"

enum tone report_tone(enum status status)
{
	if (verdict_fails_run(status))
		return TONE_BAD;
	return status == STATUS_NEW || status == STATUS_SKIPPED ? TONE_NOTICE : TONE_GOOD;
}

bool report_fails(const struct report *report, const struct bench_case *bench_case)
{
	if (report->is_accepted && verdict_can_be_accepted(bench_case))
		return false;
	enum status status = bench_case->status;
	return verdict_fails_run(status) || (report->is_strict && (status == STATUS_NEW || status == STATUS_FASTER));
}

bool report_passes(const struct report *report)
{
	for (size_t i = 0; i < report->cases->count; i++)
		if (report_fails(report, report->cases->items[i]))
			return false;
	return !report->problems.count;
}

void report_stale(const struct report *report, struct strings *ids)
{
	const struct cases *cases = report->cases;
	for (size_t i = 0; i < cases->count; i++)
		if (!i || cases->items[i - 1]->benchmark != cases->items[i]->benchmark)
			strings_extend(ids, &cases->items[i]->benchmark->stale);
}

void report_add_rerun(struct buffer *out, const struct report *report, const struct bench_case *bench_case)
{
	buffer_printf(out, "%s --filter=", report->rerun);
	text_quote_for_shell(out, bench_case->id);
}
