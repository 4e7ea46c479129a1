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

void findings_add(struct findings *findings, struct finding finding)
{
	finding.place = findings->count;
	APPEND(*findings, finding);
}

void findings_add_sentences(
	struct findings *findings, enum severity severity, const char *kind, const struct strings *sentences)
{
	for (size_t i = 0; i < sentences->count; i++)
		findings_add(findings,
			(struct finding){severity, kind, sentences->items[i], .message = xstrdup(sentences->items[i])});
}

static void add_case(struct findings *findings, const struct report *report, const struct bench_case *bench_case)
{
	const struct status_names *names = &status_names[bench_case->status];
	struct buffer message = {0};
	buffer_printf(&message, "%s is %s: ", bench_case->id, names->text);
	findings_explain_case(&message, bench_case);
	findings_add(findings,
		(struct finding){severity_of(report, bench_case), names->key, bench_case->id, message.bytes,
			names->text, bench_case->expected_in, bench_case->expected_line,
			.change = change_largest(bench_case)});
}

static int compare(const void *left_item, const void *right_item)
{
	const struct finding *left = left_item, *right = right_item;
	if (left->severity != right->severity)
		return left->severity < right->severity ? -1 : 1;
	if (left->verdict && right->verdict && left->change != right->change)
		return left->change > right->change ? -1 : 1;
	return (left->place > right->place) - (left->place < right->place);
}

void findings_sort(struct findings *findings)
{
	if (findings->count)
		qsort(findings->items, findings->count, sizeof *findings->items, compare);
}

void findings_release(struct findings *findings)
{
	for (size_t i = 0; i < findings->count; i++)
		free(findings->items[i].message);
	free(findings->items);
	*findings = (struct findings){0};
}

static char *describe_environment(const struct report *report)
{
	struct buffer out = {0};
	buffer_add(&out, "The environment differs from tally.lock:");
	for (size_t i = 0; i < report->environment_changes.count; i++)
		buffer_printf(&out, "\n%s", report->environment_changes.items[i]);
	if (report->environment_advice)
		buffer_printf(&out, "\n%s", report->environment_advice);
	return buffer_detach(&out);
}

struct findings findings_of_run(const struct report *report)
{
	struct findings findings = {0};
	findings_add_sentences(&findings, SEVERITY_FAILURE, "problem", &report->problems);
	if (report->environment_changes.count)
		findings_add(&findings,
			(struct finding){SEVERITY_WARNING, "environment", "tally.lock",
				.message = describe_environment(report)});
	return findings;
}

struct findings findings_collect(const struct report *report)
{
	struct findings findings = findings_of_run(report);
	for (enum status status = STATUS_SLOWER; status <= STATUS_NEW; status++)
		for (size_t i = 0; i < report->cases->count; i++)
			if (report->cases->items[i]->status == status)
				add_case(&findings, report, report->cases->items[i]);
	findings_sort(&findings);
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

char *findings_root(const char *variable)
{
	const char *named = variable_value(variable);
	char *root = realpath(named ? named : ".", NULL);
	return root ? root : xstrdup("/");
}
