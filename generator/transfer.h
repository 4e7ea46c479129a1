/* How libcurl makes a request, and what its outcome is called. */
#ifndef GENERATOR_TRANSFER_H
#define GENERATOR_TRANSFER_H

#include <curl/curl.h>

#include "model/load_plan.h"

/* What every transfer of one order sends, and where to. Threads may share it. */
struct target {
	struct request request;
	struct transport transport;
	struct curl_slist *headers;
	struct curl_slist *address;
	int authorities; /* a file in memory that holds them, or -1 */
	bool breaks_on_reuse; /* see transfer_prepare_for_reuse() */
};

/* From an order's "request", "transport" and, if it has one, "address". */
void target_init(struct target *target, const json_t *order);
void target_release(struct target *target);

/* A handle that throws the body away. The target must outlive it. */
CURL *transfer_new(const struct target *target);

/*
 * libcurl 7.88 breaks a connection of cleartext HTTP/2 when it is told a second time to begin with that version. Call
 * this before each request. It returns true if the request is then right only on the connection that stands.
 */
bool transfer_prepare_for_reuse(CURL *transfer, const struct target *target, bool has_connection);

/* The version of the last answer: 10, 11 or 20, or 0 if there was none. */
unsigned transfer_http_version(CURL *transfer);

/* A few fixed words for a failure, like "connection reset". */
const char *transfer_cause(CURL *transfer, CURLcode code);

/* Runs it to its end. Returns NULL, or a sentence on what went wrong, for the caller to free. */
char *transfer_perform(CURL *transfer, const struct target *target);

#endif
