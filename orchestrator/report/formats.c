#include "report/formats.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/files.h"
#include "base/path.h"
#include "base/suggest.h"
#include "report/compose.h"
#include "report/csv.h"
#include "report/github.h"
#include "report/gitlab.h"
#include "report/json.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "report/series.h"
#include "report/terminal.h"
#include "report/timing_json.h"
#include "report/timing_rows.h"

/* One of the two is NULL. */
struct subject {
	const struct report *counts;
	const struct timing_report *times;
};

static void render_for(const struct terminal *terminal, struct buffer *out, const struct report *report)
{
	struct document document = {0};
	compose_report(&document, report, (struct room){SIZE_MAX, LONGEST_PATCH, .keeps_crlf = true});
	terminal_render(terminal, out, &document);
	document_release(&document);
}

static void text_render(struct buffer *out, const struct report *report)
{
	render_for(&(struct terminal){0}, out, report);
}

static const struct format {
	const char *name;
	void (*render)(struct buffer *out, const struct report *report);
	void (*render_times)(struct buffer *out, const struct timing_report *report);
} formats[] = {
	{"text", text_render, timing_rows_render_whole},
	{"json", json_render, timing_json_render},
	{"markdown", markdown_render, markdown_render_times},
	{"junit", junit_render, junit_render_times},
	{"gitlab", gitlab_render, gitlab_render_times},
	{"bencher", series_render_bencher, series_render_bencher_times},
	{"github-benchmark", series_render_github, series_render_github_times},
	{"csv", csv_render, csv_render_times},
};

static void render(struct buffer *out, const struct format *format, struct subject subject)
{
	if (subject.counts)
		format->render(out, subject.counts);
	else
		format->render_times(out, subject.times);
}

/* The name ends at a colon, so it may be a whole request. */
static const struct format *find_format(const char *request, struct error *error)
{
	char *name = xformat("%.*s", (int)strcspn(request, ":"), request);
	struct suggestion suggestion = {.typed = name};
	struct buffer names = {0};
	const struct format *found = NULL;
	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		found = strcmp(formats[i].name, name) == 0 ? &formats[i] : found;
		suggestion_consider(&suggestion, formats[i].name);
		buffer_printf(&names, "%s%s", i ? ", " : "", formats[i].name);
	}
	if (!found) {
		char *hint = suggestion_sentence(&suggestion, "");
		error_note(error, "Unknown report format \"%s\".%s The formats are %s.", name, hint, names.bytes);
		free(hint);
	}
	buffer_release(&names);
	free(name);
	return found;
}

const char *report_file(const char *request)
{
	const char *colon = strchr(request, ':');
	return colon ? colon + 1 : "";
}

/* The same for all spellings of one file, whether or not it exists. The caller frees it. */
static char *identity_of(const char *file)
{
	char *identity = realpath(file, NULL);
	if (identity)
		return identity;
	char *directory = path_directory(file);
	char *real = realpath(directory, NULL);
	identity = path_join(real ? real : directory, basename(file));
	free(real);
	free(directory);
	return identity;
}

bool reports_check_writable(const char *option, const char *file, struct error *error)
{
	if (!*basename(file) || directory_exists(file))
		return error_set(error, "%s needs a file, but %s is a directory.", option, file);
	char *directory = path_directory(file);
	bool valid = directory_make(directory, error) &&
		(access(file, W_OK) == 0 || (errno == ENOENT && access(directory, W_OK | X_OK) == 0) ||
			error_set(error, "Cannot write %s: %s.", file, strerror(errno)));
	free(directory);
	return valid;
}

bool reports_include(const struct strings *files, const char *file)
{
	char *identity = identity_of(file);
	bool is_included = strings_contain(files, identity);
	free(identity);
	return is_included;
}

static bool check_request(const char *request, struct strings *taken, struct error *error)
{
	const char *file = report_file(request);
	if (!*file)
		return error_set(error, "--report takes a format and a file, like junit:out.xml, not \"%s\".", request);
	if (!find_format(request, error) || !reports_check_writable("--report", file, error))
		return false;
	if (reports_include(taken, file))
		return error_set(error, "--report names %s twice. Give each report a file of its own.", file);
	strings_take(taken, identity_of(file));
	return true;
}

bool reports_check(const struct strings *requests, struct strings *files, struct error *error)
{
	bool valid = true;
	for (size_t i = 0; valid && i < requests->count; i++)
		valid = check_request(requests->items[i], files, error);
	return valid;
}

void report_empty_file(const char *request)
{
	/* What is wrong with the request is for reports_check() to say. A pipe or a device is not affected. */
	struct error ignored = {0};
	if (find_format(request, &ignored))
		TEMP_FAILURE_RETRY(truncate(report_file(request), 0));
	error_release(&ignored);
}

static bool write_file(struct subject subject, const char *request, struct error *error)
{
	const struct format *format = find_format(request, error);
	if (!format)
		return false;
	struct buffer out = {0};
	render(&out, format, subject);
	bool written = file_write(report_file(request), O_TRUNC, &out, error);
	buffer_release(&out);
	return written;
}

static bool write_stdout(struct subject subject, const struct format *format, struct error *error)
{
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	if (format->render != text_render)
		render(&out, format, subject);
	else if (subject.counts)
		render_for(&terminal, &out, subject.counts);
	else
		timing_rows_add_ending(&terminal, &out, subject.times);
	return terminal_write(&terminal, &out, error);
}

static bool publish(struct subject subject, const char *format, const struct strings *requests, struct error *error)
{
	/* Files come first: a reader that closes the pipe must not cost them. */
	bool written = true;
	for (size_t i = 0; i < requests->count; i++)
		written &= write_file(subject, requests->items[i], error);
	const struct format *shown = find_format(format ? format : "text", error);
	if (!shown)
		return false;
	/* Annotations come before the report, so that the log ends with the patch. */
	FILE *log = shown->render == text_render ? stdout : stderr;
	written &= subject.counts ? github_publish(subject.counts, log, error)
				  : github_publish_times(subject.times, log, error);
	written &= write_stdout(subject, shown, error);
	return written;
}

bool reports_publish(
	const struct report *report, const char *format, const struct strings *requests, struct error *error)
{
	return publish((struct subject){.counts = report}, format, requests, error);
}

bool reports_publish_times(
	const struct timing_report *report, const char *format, const struct strings *requests, struct error *error)
{
	return publish((struct subject){.times = report}, format, requests, error);
}
