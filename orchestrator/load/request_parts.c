#include "load/request_parts.h"

#include <ctype.h>
#include <strings.h>

enum {
	LONGEST_METHOD = 32
};

static const char BLANKS[] = " \t";

/* That of the name of a header or a method at the start, by RFC 9110. */
static size_t token_length(const char *text)
{
	size_t length = 0;
	while (text[length] && (isalnum((unsigned char)text[length]) || strchr("!#$%&'*+-.^_`|~", text[length])))
		length++;
	return length;
}

static bool has_same_name(const char *header, const char *other)
{
	size_t length = token_length(header);
	return length == token_length(other) && strncasecmp(header, other, length) == 0;
}

static bool has_control_character(const char *text)
{
	for (; *text; text++)
		if (iscntrl((unsigned char)*text) && *text != '\t')
			return true;
	return false;
}

static size_t total_length(const struct strings *headers)
{
	size_t length = 0;
	for (size_t i = 0; i < headers->count; i++)
		length += strlen(headers->items[i]);
	return length;
}

bool headers_add(struct strings *headers, const char *header, const char *subject, struct error *error)
{
	header += strspn(header, BLANKS);
	int name = (int)token_length(header);
	char mark = header[name];
	const char *value = mark ? header + name + 1 + strspn(header + name + 1, BLANKS) : "";
	if (has_control_character(header))
		return error_set(error, "%s has a line break or another control character in it.", subject);
	if (!name || (mark != ':' && (mark != ';' || *value)))
		return error_set(error, "%s is not a name, a colon and a value, like 'Accept: text/html'.", subject);
	/* With a wrong one, the server would wait for more, or take the rest for the next request. */
	if (has_same_name(header, "Content-Length"))
		return error_set(error, "%s is Content-Length, which Tally sets itself. Leave it out.", subject);
	if (total_length(headers) + strlen(header) > LONGEST_HEADERS)
		return error_set(
			error, "%s takes the headers past the limit of %d KiB.", subject, LONGEST_HEADERS >> 10);
	int length = (int)strlen(value);
	while (length && strchr(BLANKS, value[length - 1]))
		length--;
	strings_take(headers, xformat("%.*s%c%s%.*s", name, header, mark, length ? " " : "", length, value));
	return true;
}

void headers_override(struct strings *headers, const struct strings *others)
{
	struct strings kept = {0};
	for (size_t i = 0; i < headers->count; i++) {
		size_t other = 0;
		while (other < others->count && !has_same_name(headers->items[i], others->items[other]))
			other++;
		if (other == others->count)
			strings_add(&kept, headers->items[i]);
	}
	strings_extend(&kept, others);
	strings_release(headers);
	*headers = kept;
}

bool request_set_method(struct request *request, const char *method, const char *subject, struct error *error)
{
	size_t length = token_length(method);
	if (!length || method[length] || length > LONGEST_METHOD)
		return error_set(error, "%s must be one word, like POST.", subject);
	/* To a server, "post" is an unknown method. */
	request->method = xstrdup(method);
	for (char *at = request->method; *at; at++)
		*at = (char)toupper((unsigned char)*at);
	if (strcmp(request->method, "CONNECT") == 0)
		return error_set(error, "%s is CONNECT, which opens a tunnel and has no answer to time.", subject);
	return strcmp(request->method, "HEAD") != 0 || !request->body.bytes ||
		error_set(error, "%s is HEAD, which takes no body.", subject);
}

bool request_add_status(struct request *request, long status, const char *subject, struct error *error)
{
	if (status < 200 || status > 599)
		return error_set(error, "%s must be numbers from 200 to 599, like 200,302.", subject);
	if (request->statuses.count == LOAD_MOST_STATUSES)
		return error_set(error, "%s are more than the limit of %d.", subject, LOAD_MOST_STATUSES);
	request->statuses.items[request->statuses.count++] = (int)status;
	return true;
}
