/* An http or https URL, as people type or paste one. */
#ifndef LOAD_URL_H
#define LOAD_URL_H

#include "base/error.h"

enum {
	URL_LONGEST = 64 << 10
};

/* It owns its members, which are printable ASCII without spaces. All zero is an empty one. */
struct url {
	char *origin; /* like "https://example.com:8443": in lower case, without a user or the usual port */
	char *user; /* with the password; NULL if there is none */
	char *path; /* starts with a slash */
	char *query; /* after the question mark; NULL if there is none */
};

/*
 * The error starts with `subject`, like "The URL of --app", and repeats no part of the text but its scheme. Release the
 * URL in any case.
 */
bool url_parse(struct url *url, const char *text, const char *subject, struct error *error);

/* The whole of it, secrets included, but no fragment. The caller frees it. */
char *url_text(const struct url *url);

void url_release(struct url *url);

#endif
