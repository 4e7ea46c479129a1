/* What may be shown and kept of a URL. */
#ifndef LOAD_ROUTE_NAME_H
#define LOAD_ROUTE_NAME_H

#include <stdbool.h>

/*
 * The URL without its user, password and fragment, and with *** for each value of its query but numbers of up to three
 * digits. Text that url_parse() refuses is *** as a whole. The caller frees the result.
 */
char *route_name(const char *url);

/* Two routes of such a name need not have had the same URL. */
bool route_name_is_masked(const char *name);

#endif
