#include "load/route_name.h"

#include <ctype.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/strings.h"
#include "load/url.h"

static const char HIDDEN[] = "***";

/* Such a number is a page or a size, which tells routes apart, and is too short for a secret. */
static bool is_public(const char *value)
{
	return *value && strlen(value) <= 3 && !value[strspn(value, "0123456789")];
}

/* Like "filter[price].from". Anything else before an equals sign may be a part of a value. */
static bool is_key(const char *key, size_t length)
{
	for (size_t i = 0; i < length; i++)
		if (strncasecmp(key + i, "%5B", 3) != 0 && strncasecmp(key + i, "%5D", 3) != 0 &&
			!isalnum((unsigned char)key[i]) && !strchr("_.-$[]", key[i]))
			return false;
	return true;
}

static void add_parameter(struct buffer *out, const char *parameter)
{
	size_t length = strcspn(parameter, "=");
	const char *value = parameter + length;
	/* A word without a value may be a token itself, and base64 ends with equals signs. */
	if (value[strspn(value, "=")] && is_key(parameter, length))
		buffer_append(out, parameter, (size_t)(++value - parameter));
	else
		value = parameter;
	buffer_add(out, is_public(value) ? value : HIDDEN);
}

/* It may hold a second URL, with a password of its own. */
static void add_path(struct buffer *out, const char *path)
{
	const char *inner = strstr(path, "://");
	const char *at = inner ? strrchr(inner, '@') : NULL;
	if (at)
		buffer_printf(out, "%.*s://%s", (int)(inner - path), path, HIDDEN);
	buffer_add(out, at ? at : path);
}

bool route_name_is_masked(const char *name)
{
	return strstr(name, HIDDEN);
}

char *route_name(const char *url)
{
	struct url parts;
	struct error ignored = {0};
	struct strings parameters = {0};
	struct buffer out = {0};
	if (url_parse(&parts, url, "", &ignored)) {
		buffer_add(&out, parts.origin);
		add_path(&out, parts.path);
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
