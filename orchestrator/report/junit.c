#include "report/junit.h"

#include "base/path.h"
#include "base/text.h"
#include "report/case_table.h"
#include "report/timing_findings.h"

enum {
	LONGEST_MESSAGE = 200,
	/* GitLab refuses a file of 30 MB. From this size on, a test gets its message but no details. */
	MOST_BYTES_WITH_DETAILS = 16 << 20
};

/* Of the cases alone. */
struct totals {
	size_t tests;
	size_t failures;
	size_t errors;
	size_t skipped;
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

/* The file may be NULL. */
static void open_case(struct buffer *out, const char *id, const char *file, int line, const char *root)
{
	const char *name = case_name_in_class(id);
	char *class = name == id ? xstrdup("Tally") : xformat("%.*s", (int)(name - id - strlen("::")), id);
	buffer_add(out, "    <testcase");
	add_attribute(out, "classname", class);
	add_attribute(out, "name", name);
	if (file) {
		const char *relative = path_within(file, root);
		add_attribute(out, "file", relative ? relative : file);
		buffer_printf(out, " line=\"%d\"", line);
	}
	buffer_add(out, ">\n");
	free(class);
}

static void close_case(struct buffer *out, const char *output)
{
	if (output)
		add_element(out, "system-err", NULL, output);
	buffer_add(out, "    </testcase>\n");
}

static void add_case(
	struct buffer *out, const struct bench_case *bench_case, const struct report *report, const char *root)
{
	enum status status = bench_case->status;
	struct buffer text = {0};
	buffer_printf(&text, "%s: ", status_names[status].text);
	findings_explain_case(&text, bench_case);
	open_case(out, bench_case->id, bench_case->expected_in, bench_case->expected_line, root);
	if (report_fails(report, bench_case)) {
		buffer_add(&text, "\n\nReproduce locally:\n");
		report_add_rerun(&text, report, bench_case);
		add_element(
			out, status == STATUS_NOT_MEASURED ? "error" : "failure", status_names[status].key, text.bytes);
	} else if (bench_case->benchmark->skip_reason) {
		add_element(out, "skipped", NULL, bench_case->benchmark->skip_reason);
	} else if (status == STATUS_SKIPPED) {
		add_element(out, "skipped", NULL, "It has a complexity class, and instructions are not judged.");
	} else {
		add_element(out, "system-out", NULL, text.bytes);
	}
	close_case(out, bench_case->output);
	buffer_release(&text);
}

/* Problems fail. A changed environment does not, but readers show only tests, so it is a skipped one. */
static void add_run_finding(struct buffer *out, const struct finding *finding)
{
	buffer_printf(out, "    <testcase classname=\"Tally\" name=\"%s %zu\">\n", finding->kind, finding->place + 1);
	if (finding->severity == SEVERITY_FAILURE)
		add_element(out, "failure", finding->kind, finding->message);
	else
		add_element(out, "skipped", NULL, finding->message);
	close_case(out, NULL);
}

static void count_case(struct totals *totals, enum status status, bool fails)
{
	totals->tests++;
	*(status == STATUS_NOT_MEASURED ? &totals->errors : &totals->failures) += fails;
	totals->skipped += !fails && status == STATUS_SKIPPED;
}

/* Releases the findings, which are those about the whole run. Returns the root of paths, for close_suite(). */
static char *open_suite(struct buffer *out, struct totals totals, struct findings findings)
{
	for (size_t i = 0; i < findings.count; i++)
		count_case(&totals, STATUS_SKIPPED, findings.items[i].severity == SEVERITY_FAILURE);
	char *attributes = xformat("name=\"Tally\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\"",
		totals.tests, totals.failures, totals.errors, totals.skipped);
	buffer_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
	buffer_printf(out, "<testsuites %s>\n  <testsuite %s>\n", attributes, attributes);
	for (size_t i = 0; i < findings.count; i++)
		add_run_finding(out, &findings.items[i]);
	free(attributes);
	findings_release(&findings);
	return findings_root(getenv("CI_PROJECT_DIR") ? "CI_PROJECT_DIR" : "GITHUB_WORKSPACE");
}

static void close_suite(struct buffer *out, char *root)
{
	buffer_add(out, "  </testsuite>\n</testsuites>\n");
	free(root);
}

void junit_render(struct buffer *out, const struct report *report)
{
	const struct cases *cases = report->cases;
	struct totals totals = {0};
	for (size_t i = 0; i < cases->count; i++)
		count_case(&totals, cases->items[i]->status, report_fails(report, cases->items[i]));
	char *root = open_suite(out, totals, findings_of_run(report));
	for (size_t i = 0; i < cases->count; i++)
		add_case(out, cases->items[i], report, root);
	close_suite(out, root);
}

static void add_timed_case(struct buffer *out, const struct timed_case *timed, const char *root)
{
	struct buffer text = {0};
	buffer_printf(&text, "%s: ", timed_case_verdict(timed));
	timing_findings_explain(&text, timed);
	open_case(out, timed->timing->id, timed->file, timed->line, root);
	if (timed->fails)
		add_element(out, timed->status == STATUS_NOT_MEASURED ? "error" : "failure", timed_case_kind(timed),
			text.bytes);
	else
		add_element(out, timed->status == STATUS_SKIPPED ? "skipped" : "system-out", NULL, text.bytes);
	close_case(out, timed->timing->output);
	buffer_release(&text);
}

void junit_render_times(struct buffer *out, const struct timing_report *report)
{
	struct totals totals = {0};
	for (size_t i = 0; i < report->cases.count; i++)
		count_case(&totals, report->cases.items[i].status, report->cases.items[i].fails);
	char *root = open_suite(out, totals, timing_findings_of_run(report));
	for (size_t i = 0; i < report->cases.count; i++)
		add_timed_case(out, &report->cases.items[i], root);
	close_suite(out, root);
}
