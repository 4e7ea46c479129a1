#include <unistd.h>

#include "base/files.h"
#include "base/text.h"
#include "commands/load/routes.h"
#include "load/request_parts.h"
#include "load/route_name.h"
#include "load/url.h"

enum {
	LONGEST_HEADER_FILE = 1 << 20
};

static bool read_header_file(struct strings *headers, const char *path, struct error *error)
{
	struct buffer text = {0};
	size_t count = headers->count;
	if (file_read(path, LONGEST_HEADER_FILE, &text, error) && strlen(buffer_text(&text)) < text.length)
		error_note(error, "%s has a NUL byte. Save it as UTF-8.", path);
	const char *at = text_skip_byte_order_mark(buffer_text(&text));
	for (size_t number = 1; *at && !error->message; number++) {
		size_t length = strcspn(at, "\n");
		char *line = xformat("%.*s", (int)length - (length && at[length - 1] == '\r'), at);
		char *subject = xformat("%s:%zu: The header", path, number);
		if (line[strspn(line, " \t")])
			headers_add(headers, line, subject, error);
		at += length + (at[length] == '\n');
		free(subject);
		free(line);
	}
	buffer_release(&text);
	return !error->message && (headers->count > count || error_set(error, "%s has no header.", path));
}

/* A wrong one may hold a secret, so its position names it. The caller frees the result. */
static char *subject_of(const char *noun, size_t index, size_t count)
{
	return count == 1 ? xformat("The %s", noun) : xformat("The %s at position %zu", noun, index + 1);
}

bool headers_from_arguments(struct strings *headers, const struct arguments *arguments, struct error *error)
{
	for (size_t i = 0; i < arguments->headers.count && !error->message; i++) {
		const char *header = arguments->headers.items[i];
		char *subject = subject_of("--header", i, arguments->headers.count);
		if (*header == '@')
			read_header_file(headers, header + 1, error);
		else
			headers_add(headers, header, subject, error);
		free(subject);
	}
	return !error->message;
}

static bool read_statuses(struct request *request, const struct strings *lists, struct error *error)
{
	for (size_t i = 0; i < lists->count; i++) {
		for (char *at = lists->items[i], *end; at; at = *end ? end + 1 : NULL) {
			long status = strtol(at, &end, 10);
			if (!request_add_status(
				    request, *end && *end != ',' ? 0 : status, "The values of --status", error))
				return false;
		}
	}
	return true;
}

static bool read_request(struct request *request, const struct arguments *arguments, struct error *error)
{
	if (arguments->body && arguments->body_file)
		return error_set(error, "--body does not go with --body-file.");
	if (arguments->body && *arguments->body == '@' && access(arguments->body + 1, F_OK) == 0)
		return error_set(error, "--body sends its text as it is. To send a file, use --body-file.");
	/* It may be the body itself, so it is not quoted. */
	if (arguments->body_file && access(arguments->body_file, F_OK))
		return error_set(error, "--body-file names no file that exists. --body takes the text itself.");
	if (arguments->body || arguments->body_file)
		request_begin_body(request);
	if (arguments->body)
		buffer_add(&request->body, arguments->body);
	return (!arguments->body_file || file_read(arguments->body_file, LOAD_LONGEST_BODY, &request->body, error)) &&
		(!arguments->method || request_set_method(request, arguments->method, "--method", error)) &&
		read_statuses(request, &arguments->statuses, error);
}

/* URLs that differ only in their secrets are numbered. The caller frees the result. */
static char *name_for(const struct load_plan *plan, const struct request *request)
{
	const char *method = request_method(request);
	struct buffer stem = {0};
	char *url = route_name(request->url);
	if (strcmp(method, "GET") != 0)
		buffer_printf(&stem, "%s ", method);
	buffer_add(&stem, url);
	text_shorten(&stem, LOAD_LONGEST_NAME - strlen("... (100)"));
	char *name = xstrdup(stem.bytes);
	for (unsigned number = 2; routes_include(plan, name); number++) {
		free(name);
		name = xformat("%s (%u)", stem.bytes, number);
	}
	buffer_release(&stem);
	free(url);
	return name;
}

static void add_route(struct load_plan *plan, const struct url *url, const struct request *shared)
{
	struct planned_route route = {
		.origin = xstrdup(url->origin),
		.request = {.url = url_text(url),
			.method = xstrdup_or_null(shared->method),
			.statuses = shared->statuses},
	};
	if (shared->body.bytes)
		request_begin_body(&route.request);
	buffer_append(&route.request.body, shared->body.bytes, shared->body.length);
	route.name = name_for(plan, &route.request);
	APPEND(plan->routes, route);
}

bool routes_from_arguments(struct load_plan *plan, const struct arguments *arguments, struct error *error)
{
	const struct strings *urls = &arguments->operands;
	struct request shared = {0};
	if (urls->count > LOAD_MOST_ROUTES)
		return error_set(error, "A load test takes at most %d routes.", LOAD_MOST_ROUTES);
	read_request(&shared, arguments, error);
	for (size_t i = 0; i < urls->count && !error->message; i++) {
		struct url url;
		char *subject = subject_of("URL", i, urls->count);
		if (url_parse(&url, urls->items[i], subject, error))
			add_route(plan, &url, &shared);
		url_release(&url);
		free(subject);
	}
	request_release(&shared);
	return !error->message;
}
