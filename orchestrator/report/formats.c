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
} formats[] = {
	{"text", text_render},
	{"json", json_render},
	{"markdown", markdown_render},
	{"junit", junit_render},
	{"gitlab", gitlab_render},
	{"bencher", series_render_bencher},
	{"github-benchmark", series_render_github},
	{"csv", csv_render},
};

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
static char *identity_of(const char *file, const char *directory)
{
	char *identity = realpath(file, NULL);
	if (identity)
		return identity;
	char *real = realpath(directory, NULL);
	identity = path_join(real ? real : directory, basename(file));
	free(real);
	return identity;
}

static bool check_writable(const char *file, const char *directory, struct error *error)
{
	if (!*basename(file) || directory_exists(file))
		return error_set(error, "--report needs a file, but %s is a directory.", file);
	return directory_make(directory, error) &&
		(access(file, W_OK) == 0 || (errno == ENOENT && access(directory, W_OK | X_OK) == 0) ||
			error_set(error, "Cannot write %s: %s.", file, strerror(errno)));
}

static bool check_request(const char *request, struct strings *taken, struct error *error)
{
	const char *file = report_file(request);
	if (!*file)
		return error_set(error, "--report takes a format and a file, like junit:out.xml, not \"%s\".", request);
	char *directory = path_directory(file);
	bool valid = find_format(request, error) && check_writable(file, directory, error);
	char *identity = identity_of(file, directory);
	if (valid && strings_contain(taken, identity))
		valid = error_set(error, "--report names %s twice. Give each report a file of its own.", file);
	strings_take(taken, identity);
	free(directory);
	return valid;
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

static bool write_file(const struct report *report, const char *request, struct error *error)
{
	const struct format *format = find_format(request, error);
	if (!format)
		return false;
	struct buffer out = {0};
	format->render(&out, report);
	bool written = file_write(report_file(request), O_TRUNC, &out, error);
	buffer_release(&out);
	return written;
}

static bool write_stdout(const struct report *report, const struct format *format, struct error *error)
{
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	if (format->render == text_render)
		render_for(&terminal, &out, report);
	else
		format->render(&out, report);
	return terminal_write(&terminal, &out, error);
}

bool reports_publish(
	const struct report *report, const char *format, const struct strings *requests, struct error *error)
{
	/* Files come first: a reader that closes the pipe must not cost them. */
	bool written = true;
	for (size_t i = 0; i < requests->count; i++)
		written &= write_file(report, requests->items[i], error);
	const struct format *shown = find_format(format ? format : "text", error);
	if (!shown)
		return false;
	/* Annotations come before the report, so that the log ends with the patch. */
	written &= github_publish(report, shown->render == text_render ? stdout : stderr, error);
	written &= write_stdout(report, shown, error);
	return written;
}
