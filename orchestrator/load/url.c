#include "load/url.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <stdint.h>

#include "base/text.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

static const char BLANKS[] = " \t\r\n";

static char *piece(const char *text, size_t length)
{
	return xformat("%.*s", (int)length, text);
}

static char *lowered(const char *text, size_t length)
{
	char *copy = piece(text, length);
	for (char *at = copy; *at; at++)
		*at = (char)tolower((unsigned char)*at);
	return copy;
}

static bool consists_of(const char *text, const char *characters)
{
	return *text && !text[strspn(text, characters)];
}

/* As a browser does, it takes a percent sign for one that already encodes. */
static char *encoded(const char *text, size_t length, const char *reserved)
{
	struct buffer out = {0};
	for (size_t i = 0; i < length; i++) {
		unsigned char byte = (unsigned char)text[i];
		if (byte > '~' || strchr(" \"<>", byte) || strchr(reserved, byte))
			buffer_printf(&out, "%%%02X", byte);
		else
			buffer_append(&out, text + i, 1);
	}
	return buffer_detach(&out);
}

static bool is_ipv6(const char *host)
{
	struct in6_addr parsed;
	char *inner = piece(host + 1, strlen(host) - 2);
	char *zone = strchr(inner, '%');
	if (zone)
		*zone++ = '\0';
	bool is_valid = inet_pton(AF_INET6, inner, &parsed) == 1 && (!zone || consists_of(zone, LETTERS DIGITS "._-"));
	free(inner);
	return is_valid;
}

static bool is_loopback(const char *host)
{
	return strcmp(host, "localhost") == 0 || text_ends_with(host, ".localhost") || strcmp(host, "[::1]") == 0 ||
		(text_starts_with(host, "127.") && consists_of(host, DIGITS "."));
}

/* `port` is what follows the host. These functions return the rest of a sentence on what is wrong, or NULL. */
static const char *check_server(const char *host, const char *port)
{
	if (*host != '[' && *port && strchr(port + 1, ':'))
		return "has more than one colon in its host. An IPv6 address goes in brackets, like http://[::1]:8000/.";
	if (!*host)
		return "has no host.";
	if (*host == '[' && !(text_ends_with(host, "]") && is_ipv6(host)))
		return "has no IPv6 address between its brackets.";
	if (*host != '[' && !consists_of(host, LETTERS DIGITS "._-"))
		return "has a host with other characters than a to z, digits and . _ -. "
		       "Write an international name in its xn-- form.";
	long number = *port == ':' && consists_of(port + 1, DIGITS) ? strtol(port + 1, NULL, 10) : 0;
	if (*port && (number < 1 || number > UINT16_MAX))
		return "has a port that is no number from 1 to 65535. In a password, write / ? # as %2F %3F %23.";
	return NULL;
}

/* In http://me:12/34@example.com, the host would be "me", and the password would pass for a path. */
static bool may_be_user(const char *host, const char *port, const char *rest)
{
	const char *at = strchr(rest, '@');
	if (!at || is_loopback(host) || *host == '[')
		return false;
	return !strchr(host, '.') || (*port && at[-1] != '/' && at < rest + strcspn(rest, "?#"));
}

/* `scheme` is NULL if there is none, and `rest` follows the server. */
static const char *read_origin(struct url *url, const char *scheme, const char *server, const char *rest)
{
	size_t length = *server == '[' && strchr(server, ']') ? strcspn(server, "]") + 1 : strcspn(server, ":");
	char *host = piece(server, length);
	const char *port = server + length;
	const char *problem = check_server(host, port);
	/* Any other word may be a secret that lost its quotes, and any other host may expect TLS. */
	if (!scheme && !is_loopback(host))
		problem = "does not start with http:// or https://.";
	else if (!problem && may_be_user(host, port, rest))
		problem = "has an @ after its host. Write it as %40, or in a password write / ? # as %2F %3F %23.";
	if (!problem) {
		bool is_secure = scheme && strcmp(scheme, "https") == 0;
		long number = *port ? strtol(port + 1, NULL, 10) : 0;
		url->origin = number && number != (is_secure ? 443 : 80)
			? xformat("%s://%s:%ld", is_secure ? "https" : "http", host, number)
			: xformat("%s://%s", is_secure ? "https" : "http", host);
	}
	free(host);
	return problem;
}

static const char *read_parts(struct url *url, const char *scheme, const char *text)
{
	const char *rest = text + strcspn(text, "/?#");
	const char *at = memrchr(text, '@', (size_t)(rest - text));
	const char *start = at ? at + 1 : text;
	if (at && at > text)
		url->user = encoded(text, (size_t)(at - text), "@[]\\");
	size_t length = strcspn(rest, "?#");
	url->path = length ? encoded(rest, length, "") : xstrdup("/");
	if (rest[length] == '?')
		url->query = encoded(rest + length + 1, strcspn(rest + length + 1, "#"), "");
	char *server = lowered(start, (size_t)(rest - start));
	const char *problem = read_origin(url, scheme, server, rest);
	free(server);
	return problem;
}

static const char *check_characters(const char *text)
{
	for (const char *at = text; *at; at++)
		if (iscntrl((unsigned char)*at))
			return "has a line break or another control character in it.";
	if (strcasestr(text, " http://") || strcasestr(text, " https://"))
		return "has a second URL after a space. Give each on its own, or write the space as %20.";
	return *text ? NULL : "is empty.";
}

bool url_parse(struct url *url, const char *text, const char *subject, struct error *error)
{
	*url = (struct url){0};
	text += strspn(text, BLANKS);
	size_t length = strlen(text);
	while (length && strchr(BLANKS, text[length - 1]))
		length--;
	if (length > URL_LONGEST)
		return error_set(error, "%s is longer than the limit of %d KiB.", subject, URL_LONGEST >> 10);
	char *trimmed = piece(text, length);
	char *scheme = lowered(trimmed, strcspn(trimmed, ":"));
	bool has_scheme = consists_of(scheme, LETTERS DIGITS "+") && text_starts_with(trimmed + strlen(scheme), "://");
	const char *problem = check_characters(trimmed);
	if (!problem && has_scheme && strcmp(scheme, "http") != 0 && strcmp(scheme, "https") != 0)
		error_note(
			error, "%s starts with %.16s://, and Tally loads only http:// and https://.", subject, scheme);
	else if (!problem)
		problem = has_scheme ? read_parts(url, scheme, trimmed + strlen(scheme) + strlen("://"))
				     : read_parts(url, NULL, trimmed);
	if (problem)
		error_note(error, "%s %s", subject, problem);
	free(scheme);
	free(trimmed);
	return url->origin;
}

char *url_text(const struct url *url)
{
	const char *server = strstr(url->origin, "://") + strlen("://");
	return xformat("%.*s%s%s%s%s%s%s", (int)(server - url->origin), url->origin, url->user ? url->user : "",
		url->user ? "@" : "", server, url->path, url->query ? "?" : "", url->query ? url->query : "");
}

void url_release(struct url *url)
{
	free(url->origin);
	free(url->user);
	free(url->path);
	free(url->query);
	*url = (struct url){0};
}
