#include "load/route_name.h"

#include "base/buffer.h"
#include "base/strings.h"
#include "load/url.h"

static const char HIDDEN[] = "***";

/* Such a number is a page or a size, which tells routes apart, and is too short for a secret. */
static bool is_public(const char *value)
{
	return *value && strlen(value) <= 3 && !value[strspn(value, "0123456789")];
}

static void add_parameter(struct buffer *out, const char *parameter)
{
	size_t length = strcspn(parameter, "=");
	const char *value = parameter + length;
	/* A word without a value may be a token itself, and base64 ends with equals signs. */
	if (value[strspn(value, "=")])
		buffer_append(out, parameter, (size_t)(++value - parameter));
	else
		value = parameter;
	buffer_add(out, is_public(value) ? value : HIDDEN);
}

char *route_name(const char *url)
{
	struct url parts;
	struct error ignored = {0};
	struct strings parameters = {0};
	struct buffer out = {0};
	if (url_parse(&parts, url, "", &ignored)) {
		buffer_printf(&out, "%s%s", parts.origin, parts.path);
		strings_split(&parameters, parts.query ? parts.query : "", '&');
	} else {
		buffer_add(&out, HIDDEN);
	}
	for (size_t i = 0; i < parameters.count; i++) {
		buffer_add(&out, i ? "&" : "?");
		add_parameter(&out, parameters.items[i]);
	}
	strings_release(&parameters);
	error_release(&ignored);
	url_release(&parts);
	return buffer_detach(&out);
}
