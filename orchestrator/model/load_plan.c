#include "model/load_plan.h"

#include "process/message.h"

json_t *request_to_json(const struct request *request)
{
	json_t *statuses = json_array();
	for (size_t i = 0; i < request->statuses.count; i++)
		json_array_append_new(statuses, json_integer(request->statuses.items[i]));
	const struct buffer *body = &request->body;
	return json_pack("{so so so so so}", "url", message_encode(request->url), "method",
		message_encode(request->method), "headers", message_encode_all(&request->headers), "body",
		body->bytes ? message_encode_bytes(body->bytes, body->length) : json_null(), "statuses", statuses);
}

bool request_from_json(struct request *request, const json_t *json)
{
	*request = (struct request){.url = message_string(json, "url"), .method = message_string(json, "method")};
	message_strings(json, "headers", &request->headers);
	const json_t *body = json_object_get(json, "body");
	if (json_is_string(body)) {
		request_begin_body(request);
		message_decode(&request->body, body);
	}
	const json_t *statuses = json_object_get(json, "statuses");
	for (size_t i = 0; i < json_array_size(statuses); i++) {
		const json_t *status = json_array_get(statuses, i);
		if (i == LOAD_MOST_STATUSES || !message_is_count(status, 999))
			return false;
		request->statuses.items[request->statuses.count++] = (int)json_integer_value(status);
	}
	return request->url && request->body.length <= LOAD_LONGEST_BODY;
}

json_t *transport_to_json(const struct transport *transport)
{
	return json_pack("{si sb so sf}", "http", (int)transport->version, "insecure", transport->is_insecure,
		"authorities", message_encode(transport->authorities), "timeout", transport->timeout);
}

bool transport_from_json(struct transport *transport, const json_t *json)
{
	*transport = (struct transport){
		.is_insecure = json_is_true(json_object_get(json, "insecure")),
		.authorities = message_string(json, "authorities"),
		.timeout = json_number_value(json_object_get(json, "timeout")),
	};
	if (!message_is_count(json_object_get(json, "http"), HTTP_2))
		return false;
	transport->version = (enum http_version)message_integer(json, "http");
	return transport->timeout > 0 && transport->timeout <= LOAD_LONGEST_SECONDS;
}

void request_begin_body(struct request *request)
{
	buffer_repeat(&request->body, 0, 0);
}

const char *request_method(const struct request *request)
{
	if (request->method)
		return request->method;
	return request->body.bytes ? "POST" : "GET";
}

bool request_expects(const struct request *request, long status)
{
	for (size_t i = 0; i < request->statuses.count; i++)
		if (request->statuses.items[i] == status)
			return true;
	return !request->statuses.count && status >= 200 && status < 300;
}

void request_release(struct request *request)
{
	free(request->url);
	free(request->method);
	strings_release(&request->headers);
	buffer_release(&request->body);
	*request = (struct request){0};
}

void transport_release(struct transport *transport)
{
	free(transport->authorities);
	*transport = (struct transport){0};
}

void load_plan_release(struct load_plan *plan)
{
	for (size_t i = 0; i < plan->routes.count; i++) {
		free(plan->routes.items[i].name);
		free(plan->routes.items[i].origin);
		request_release(&plan->routes.items[i].request);
	}
	free(plan->routes.items);
	request_release(&plan->environment);
	transport_release(&plan->transport);
	*plan = (struct load_plan){0};
}
