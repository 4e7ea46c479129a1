#include "report/timing_findings.h"

#include "report/timing_text.h"

static void explain_comparison(struct buffer *out, const struct timed_case *timed)
{
	const struct timing_comparison *comparison = timed->comparison;
	struct compared_times times = compared_times_text(comparison);
	bool is_same_case = strcmp(comparison->before->id, timed->timing->id) == 0;
	buffer_printf(out, "%s, %s%s %s (%s %s, p %s)", times.after.text, is_same_case ? "was" : comparison->before->id,
		is_same_case ? "" : " takes", times.before.text, ratio_change_text(comparison->ratio).text,
		interval_text(comparison).text, p_text(comparison->p).text);
}

void timing_findings_explain(struct buffer *out, const struct timed_case *timed)
{
	const struct timing *timing = timed->timing;
	for (size_t i = 0; i < timing->failed_assertions.count; i++)
		buffer_printf(out, "%s\n", timing->failed_assertions.items[i]);
	if (timed->cause)
		buffer_printf(
			out, "%s%s", timed->summary.count ? "What it is compared with failed: " : "", timed->cause);
	else if (timed->comparison && timed->comparison->has_ratio)
		explain_comparison(out, timed);
	else if (timed->summary.count)
		timing_add_line(out, timing, timed->outlier_range);
}

struct findings timing_findings_of_run(const struct timing_report *report)
{
	struct findings findings = {0};
	findings_add_sentences(&findings, SEVERITY_FAILURE, "problem", &report->problems);
	findings_add_sentences(&findings, SEVERITY_WARNING, "warning", &report->warnings);
	findings_add_sentences(&findings, SEVERITY_NOTICE, "notice", &report->notices);
	return findings;
}

/* That one of a group is slower than another is what its author wanted to know, and nothing to repair. */
static bool needs_attention(const struct timing_report *report, const struct timed_case *timed)
{
	return timed->fails ||
		(timed->comparison && report->comparisons->kind != COMPARED_WITHIN_GROUPS &&
			timed->status <= STATUS_NEW);
}

static void add_case(struct findings *findings, const struct timed_case *timed)
{
	struct buffer message = {0};
	buffer_printf(&message, "%s is %s: ", timed->timing->id, timed_case_verdict(timed));
	timing_findings_explain(&message, timed);
	enum severity severity = timed->status == STATUS_SLOWER ? SEVERITY_WARNING : SEVERITY_NOTICE;
	findings_add(findings,
		(struct finding){timed->fails ? SEVERITY_FAILURE : severity, timed_case_kind(timed), timed->timing->id,
			message.bytes, timed_case_verdict(timed), timed->file, timed->line,
			.change = timed->status == STATUS_SLOWER ? timed->comparison->ratio - 1 : 0});
}

struct findings timing_findings_collect(const struct timing_report *report)
{
	struct findings findings = timing_findings_of_run(report);
	for (size_t i = 0; i < report->cases.count; i++)
		if (needs_attention(report, &report->cases.items[i]))
			add_case(&findings, &report->cases.items[i]);
	findings_sort(&findings);
	return findings;
}
