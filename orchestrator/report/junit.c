#include "report/junit.h"

#include "base/path.h"
#include "base/text.h"
#include "report/findings.h"

enum {
	LONGEST_MESSAGE = 200,
	/* GitLab refuses a file of 30 MB. From this size on, a test gets its message but no details. */
	MOST_BYTES_WITH_DETAILS = 16 << 20
};

static const char *replacement_at(const char *text)
{
	switch (*text) {
	case '&':
		return "&amp;";
	case '<':
		return "&lt;";
	case '>':
		return "&gt;";
	case '"':
		return "&quot;";
	default: /* GitLab and Jenkins attach the file that a test names in this way. */
		return *text == '[' && text_starts_with(text, "[[ATTACHMENT|") ? "\\x5B" : NULL;
	}
}

static void add_text(struct buffer *out, const char *text, enum text_form form)
{
	char *escaped = text_escaped(text, form);
	for (const char *at = escaped; *at; at++) {
		const char *replacement = replacement_at(at);
		buffer_append(out, replacement ? replacement : at, replacement ? strlen(replacement) : 1);
	}
	free(escaped);
}

static void add_attribute(struct buffer *out, const char *name, const char *value)
{
	buffer_printf(out, " %s=\"", name);
	add_text(out, value, TEXT_LINE);
	buffer_add(out, "\"");
}

static void add_element(struct buffer *out, const char *name, const char *type, const char *text)
{
	buffer_printf(out, "      <%s", name);
	if (type) {
		struct buffer message = {0};
		text_escape(&message, text, strcspn(text, "\n"), TEXT_LINE);
		text_shorten(&message, LONGEST_MESSAGE);
		add_attribute(out, "type", type);
		add_attribute(out, "message", buffer_text(&message));
		buffer_release(&message);
	}
	buffer_add(out, ">");
	add_text(out, out->length < MOST_BYTES_WITH_DETAILS ? text : "", TEXT_LINES);
	buffer_printf(out, "</%s>\n", name);
}

static void open_case(struct buffer *out, const struct bench_case *bench_case, const char *root)
{
	size_t length = strcspn(bench_case->id, ":");
	char *class = xformat("%.*s", (int)length, bench_case->id);
	const char *file = path_within(bench_case->expected_in, root);
	buffer_add(out, "    <testcase");
	add_attribute(out, "classname", class);
	add_attribute(out, "name", bench_case->id + length + strlen("::"));
	add_attribute(out, "file", file ? file : bench_case->expected_in);
	buffer_printf(out, " line=\"%d\">\n", bench_case->expected_line);
	free(class);
}

static void add_case(
	struct buffer *out, const struct bench_case *bench_case, const struct report *report, const char *root)
{
	enum status status = bench_case->status;
	struct buffer text = {0};
	buffer_printf(&text, "%s: ", status_names[status].text);
	findings_explain_case(&text, bench_case);
	open_case(out, bench_case, root);
	if (report_fails(report, bench_case)) {
		buffer_add(&text, "\n\nReproduce locally:\n");
		report_add_rerun(&text, report, bench_case);
		add_element(
			out, status == STATUS_NOT_MEASURED ? "error" : "failure", status_names[status].key, text.bytes);
	} else if (status == STATUS_SKIPPED) {
		add_element(out, "skipped", NULL, "It has a complexity class, and instructions are not judged.");
	} else {
		add_element(out, "system-out", NULL, text.bytes);
	}
	if (bench_case->output)
		add_element(out, "system-err", NULL, bench_case->output);
	buffer_add(out, "    </testcase>\n");
	buffer_release(&text);
}

/* Problems fail. A changed environment does not, but readers show only tests, so it is a skipped one. */
static void add_run_finding(struct buffer *out, const struct finding *finding, const struct report *report)
{
	struct buffer text = {0};
	finding_describe(&text, finding, report);
	buffer_printf(out, "    <testcase classname=\"Tally\" name=\"%s %zu\">\n", finding->kind, finding->place + 1);
	if (finding->severity == SEVERITY_FAILURE)
		add_element(out, "failure", finding->kind, buffer_text(&text));
	else
		add_element(out, "skipped", NULL, buffer_text(&text));
	buffer_add(out, "    </testcase>\n");
	buffer_release(&text);
}

static void add_totals(struct buffer *out, const struct report *report)
{
	size_t has_moved = report->environment_changes.count > 0;
	size_t failures = report->problems.count, errors = 0;
	for (size_t i = 0; i < report->cases->count; i++) {
		const struct bench_case *bench_case = report->cases->items[i];
		*(bench_case->status == STATUS_NOT_MEASURED ? &errors : &failures) += report_fails(report, bench_case);
	}
	buffer_printf(out, " name=\"Tally\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
		report->cases->count + report->problems.count + has_moved, failures, errors,
		cases_count_status(report->cases, STATUS_SKIPPED) + has_moved);
}

void junit_render(struct buffer *out, const struct report *report)
{
	struct findings findings = findings_collect(report);
	char *root = findings_root(getenv("CI_PROJECT_DIR") ? "CI_PROJECT_DIR" : "GITHUB_WORKSPACE");
	buffer_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
	add_totals(out, report);
	buffer_add(out, "  <testsuite");
	add_totals(out, report);
	for (size_t i = 0; i < findings.count; i++)
		if (!findings.items[i].bench_case)
			add_run_finding(out, &findings.items[i], report);
	for (size_t i = 0; i < report->cases->count; i++)
		add_case(out, report->cases->items[i], report, root);
	buffer_add(out, "  </testsuite>\n</testsuites>\n");
	free(root);
	free(findings.items);
}
