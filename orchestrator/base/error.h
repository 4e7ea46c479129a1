/* Why something failed, in words for the user. A function that takes one sets it when it fails. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#include "base/memory.h"

struct error {
	char *message; /* may have several lines and any bytes: it is escaped when shown */
};

/* The first cause is kept. */
void error_note(struct error *error, const char *format, ...) PRINTF_LIKE(2);

/* For `return error_set(error, …)`. It is always false. */
#define error_set(...) (error_note(__VA_ARGS__), false)

void error_release(struct error *error);

#endif
