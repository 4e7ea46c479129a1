#include "base/path.h"
#include "base/text.h"
#include "commands/load/routes.h"
#include "discover/configure.h"
#include "load/request_parts.h"
#include "load/url.h"
#include "process/message.h"

/* Reads one route of the answer. */
struct reader {
	const json_t *json;
	const char *file;
	struct planned_route *route;
	struct strings subjects;
};

static const char *subject(struct reader *reader, const char *part)
{
	strings_take(
		&reader->subjects, xformat("%s: The %s of the route \"%s\"", reader->file, part, reader->route->name));
	return reader->subjects.items[reader->subjects.count - 1];
}

/* NULL if it is no string. A NUL becomes a control character that the checks can see. The caller frees it. */
static char *text_of(const json_t *string)
{
	struct buffer text = {0};
	if (!json_is_string(string))
		return NULL;
	message_decode(&text, string);
	for (size_t i = 0; i < text.length; i++)
		if (!text.bytes[i])
			text.bytes[i] = '\1';
	return buffer_detach(&text);
}

static bool read_url(struct reader *reader, struct error *error)
{
	struct url url;
	char *text = text_of(json_object_get(reader->json, "url"));
	if (url_parse(&url, text ? text : "", subject(reader, "URL"), error)) {
		reader->route->request.url = url_text(&url);
		reader->route->origin = xstrdup(url.origin);
	}
	url_release(&url);
	free(text);
	return !error->message;
}

static bool read_body_and_method(struct reader *reader, struct error *error)
{
	struct request *request = &reader->route->request;
	const json_t *body = json_object_get(reader->json, "body");
	if (json_is_string(body)) {
		request_begin_body(request);
		message_decode(&request->body, body);
	}
	if (request->body.length > LOAD_LONGEST_BODY)
		return error_set(error, "%s is larger than the limit of %d MiB.", subject(reader, "body"),
			LOAD_LONGEST_BODY >> 20);
	char *method = text_of(json_object_get(reader->json, "method"));
	bool is_valid = !method || request_set_method(request, method, subject(reader, "method"), error);
	free(method);
	return is_valid;
}

static bool read_lists(struct reader *reader, struct error *error)
{
	struct request *request = &reader->route->request;
	const json_t *headers = json_object_get(reader->json, "headers");
	const json_t *statuses = json_object_get(reader->json, "statuses");
	for (size_t i = 0; i < json_array_size(headers) && !error->message; i++) {
		char *header = text_of(json_array_get(headers, i));
		char *part = xformat("header at position %zu", i + 1);
		headers_add(&request->headers, header ? header : "", subject(reader, part), error);
		free(part);
		free(header);
	}
	for (size_t i = 0; i < json_array_size(statuses) && !error->message; i++)
		request_add_status(request, (long)json_integer_value(json_array_get(statuses, i)),
			subject(reader, "statuses"), error);
	return !error->message;
}

static bool check_name(const struct load_plan *plan, const char *name, const char *file, struct error *error)
{
	char *shown = text_escaped(name, TEXT_LINE);
	if (!name[strspn(name, " ")] || strlen(name) > LOAD_LONGEST_NAME || strcmp(name, shown) != 0)
		error_note(error,
			"%s: The name of the route at position %zu is not one line of plain UTF-8, of 1 to %d bytes.",
			file, plan->routes.count + 1, LOAD_LONGEST_NAME);
	/* Names are shown and kept, and a URL may hold secrets. */
	else if (strstr(name, "://") || strstr(name, "/?"))
		error_note(error, "%s: The name of the route at position %zu is a URL. Give it one like \"checkout\".",
			file, plan->routes.count + 1);
	else if (routes_include(plan, name))
		error_note(error, "%s: Two routes have the name \"%s\".", file, name);
	free(shown);
	return !error->message;
}

static bool read_route(struct load_plan *plan, const json_t *json, const char *file, struct error *error)
{
	struct planned_route route = {.name = text_of(json_object_get(json, "name"))};
	if (!route.name)
		return suite_process_refuse_message(error);
	struct reader reader = {.json = json, .file = file, .route = &route};
	bool is_valid = check_name(plan, route.name, file, error) && read_url(&reader, error) &&
		read_body_and_method(&reader, error) && read_lists(&reader, error);
	APPEND(plan->routes, route);
	strings_release(&reader.subjects);
	return is_valid;
}

static json_t *ask(struct project *project, struct error *error)
{
	json_t *answer = NULL;
	if (configuration_start_process(
		    &project->configuration, &project->process, &project->installation, &project->workspace, error) &&
		configuration_read(&project->configuration, &project->process, error)) {
		project->process.activity = xformat("%s: Listing the routes", path_shown(project->configuration.file));
		answer = suite_process_ask(&project->process, message_new("routes", json_object()), NULL, NULL, error);
	}
	suite_process_stop(&project->process);
	return answer;
}

bool routes_from_configuration(struct load_plan *plan, char **app, struct project *project, struct error *error)
{
	const struct configuration *configuration = &project->configuration;
	*app = NULL;
	if (!configuration_locate(&project->configuration, project->arguments->config, &(struct strings){0},
		    &project->installation, error))
		return false;
	if (!configuration->file || configuration->is_phpbench_by_default)
		return true;
	const char *file = path_shown(configuration->file);
	json_t *answer = ask(project, error);
	const json_t *routes = json_object_get(answer, "routes");
	*app = text_of(json_object_get(answer, "app"));
	if (json_array_size(routes) > LOAD_MOST_ROUTES)
		error_note(error, "%s: A load test takes at most %d routes.", file, LOAD_MOST_ROUTES);
	for (size_t i = 0; i < json_array_size(routes) && !error->message; i++)
		read_route(plan, json_array_get(routes, i), file, error);
	json_decref(answer);
	return !error->message;
}
