/* Checks the parts of a request as users give them. An error starts with `subject`, and repeats no value. */
#ifndef LOAD_REQUEST_PARTS_H
#define LOAD_REQUEST_PARTS_H

#include "base/error.h"
#include "model/load_plan.h"

enum {
	LONGEST_HEADERS = 64 << 10
};

/* A header is written as for curl: "Name: value", "Name;" for an empty one, and "Name:" for none of that name. */
bool headers_add(struct strings *headers, const char *header, const char *subject, struct error *error);

/* Adds the others, in place of any of the same names. */
void headers_override(struct strings *headers, const struct strings *others);

/* Call it once the body is set. */
bool request_set_method(struct request *request, const char *method, const char *subject, struct error *error);

bool request_add_status(struct request *request, long status, const char *subject, struct error *error);

#endif
