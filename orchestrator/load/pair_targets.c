#include "load/pair_targets.h"

#include "load/pair_address.h"
#include "load/url.h"

/* The routes, and then the environment request if there is one. NULL after the last. */
static const struct request *request_at(const struct load_plan *plan, size_t index)
{
	if (index < plan->routes.count)
		return &plan->routes.items[index].request;
	return index == plan->routes.count && plan->environment.url ? &plan->environment : NULL;
}

static char *origin_of(const struct request *request)
{
	struct url url;
	struct error ignored = {0};
	char *origin = xstrdup(url_parse(&url, request->url, "", &ignored) ? url.origin : "://");
	url_release(&url);
	error_release(&ignored);
	return origin;
}

char *pair_targets_name_loopback(const struct load_plan *plan)
{
	for (size_t i = 0; request_at(plan, i); i++) {
		struct pair_address server;
		char *origin = origin_of(request_at(plan, i));
		pair_address_parse(&server, strstr(origin, "://") + strlen("://"));
		bool is_loopback = pair_host_is_loopback(server.host);
		free(server.host);
		if (is_loopback)
			return origin;
		free(origin);
	}
	return NULL;
}

void pair_targets_list(const struct load_plan *plan, struct strings *targets)
{
	const struct request *request;
	for (size_t i = 0; (request = request_at(plan, i)); i++) {
		char *origin = origin_of(request);
		char *target = xformat("%s %s", request_method(request), origin);
		if (!strings_contain(targets, target))
			strings_add(targets, target);
		free(target);
		free(origin);
	}
}

char *pair_targets_reach_loopback(struct generator *generator, const struct load_plan *plan, struct error *error)
{
	struct strings tried = {0};
	char *found = NULL;
	for (size_t i = 0; !found && !error->message && request_at(plan, i); i++) {
		struct contact contact = {0};
		char *origin = origin_of(request_at(plan, i));
		if (!strings_contain(&tried, origin) &&
			generator_contact(generator, request_at(plan, i), &plan->transport, &contact, error) &&
			contact.address && pair_host_is_loopback(contact.address))
			found = xstrdup(origin);
		strings_take(&tried, origin);
		contact_release(&contact);
	}
	strings_release(&tried);
	return found;
}
