#ifndef REPORT_JSON_LINE_H
#define REPORT_JSON_LINE_H

#include <jansson.h>

#include "base/error.h"

/* Writes the value to stdout at once, on one line, and drops it. */
bool json_print_line(json_t *value, struct error *error);

#endif
