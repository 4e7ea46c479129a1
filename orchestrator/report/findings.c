#include "report/findings.h"

#include "base/variable.h"
#include "compare/verdict.h"
#include "report/change.h"
#include "report/explanations.h"

static enum severity severity_of(const struct report *report, const struct bench_case *bench_case)
{
	if (report_fails(report, bench_case))
		return SEVERITY_FAILURE;
	return bench_case->status == STATUS_NEW ? SEVERITY_NOTICE : SEVERITY_WARNING;
}

static void add(struct findings *findings, struct finding finding)
{
	finding.place = findings->count;
	APPEND(*findings, finding);
}

static void add_cases(struct findings *findings, const struct report *report, enum status status)
{
	for (size_t i = 0; i < report->cases->count; i++) {
		const struct bench_case *bench_case = report->cases->items[i];
		if (bench_case->status == status)
			add(findings,
				(struct finding){severity_of(report, bench_case), status_names[status].key,
					bench_case->id, bench_case, .change = change_largest(bench_case)});
	}
}

static int compare(const void *left_item, const void *right_item)
{
	const struct finding *left = left_item, *right = right_item;
	if (left->severity != right->severity)
		return left->severity < right->severity ? -1 : 1;
	if (left->bench_case && right->bench_case && left->change != right->change)
		return left->change > right->change ? -1 : 1;
	return (left->place > right->place) - (left->place < right->place);
}

struct findings findings_collect(const struct report *report)
{
	struct findings findings = {0};
	for (size_t i = 0; i < report->problems.count; i++)
		add(&findings, (struct finding){SEVERITY_FAILURE, "problem", .subject = report->problems.items[i]});
	if (report->environment_changes.count)
		add(&findings, (struct finding){SEVERITY_WARNING, "environment", .subject = "tally.lock"});
	for (enum status status = STATUS_SLOWER; status <= STATUS_NEW; status++)
		add_cases(&findings, report, status);
	if (findings.count)
		qsort(findings.items, findings.count, sizeof *findings.items, compare);
	return findings;
}

void findings_explain_case(struct buffer *out, const struct bench_case *bench_case)
{
	if (bench_case->failure) {
		buffer_add(out, bench_case->failure);
		return;
	}
	const char *separator = "";
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++) {
		if (!metrics_have(&bench_case->measured, metric))
			continue;
		buffer_printf(out, "%s%s %s", separator, metric_names[metric],
			metric_format(metric, bench_case->measured.of[metric]).text);
		separator = "; ";
		enum status status = verdict_of_metric(bench_case, metric);
		if (status == STATUS_SLOWER || status == STATUS_FASTER)
			buffer_printf(out, ", expected %s (%s, allowed %s)",
				metric_format(metric, bench_case->expected.of[metric]).text,
				change_text(bench_case, metric).text, change_allowed_text(bench_case, metric).text);
	}
	explanation_describe(out, bench_case);
}

static void describe_environment(struct buffer *out, const struct report *report)
{
	buffer_add(out, "The environment differs from tally.lock:");
	for (size_t i = 0; i < report->environment_changes.count; i++)
		buffer_printf(out, "\n%s", report->environment_changes.items[i]);
	if (report->environment_advice)
		buffer_printf(out, "\n%s", report->environment_advice);
}

void finding_describe(struct buffer *out, const struct finding *finding, const struct report *report)
{
	if (finding->bench_case) {
		buffer_printf(out, "%s is %s: ", finding->subject, status_names[finding->bench_case->status].text);
		findings_explain_case(out, finding->bench_case);
	} else if (finding->severity == SEVERITY_FAILURE) {
		buffer_add(out, finding->subject);
	} else {
		describe_environment(out, report);
	}
}

char *findings_root(const char *variable)
{
	const char *named = variable_value(variable);
	char *root = realpath(named ? named : ".", NULL);
	return root ? root : xstrdup("/");
}
