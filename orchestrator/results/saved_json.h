/* The JSON of a file that "--save" wrote, which may come from anyone and through any editor. */
#ifndef RESULTS_SAVED_JSON_H
#define RESULTS_SAVED_JSON_H

#include <jansson.h>

#include "base/buffer.h"
#include "base/error.h"

/* The year 9999, in microseconds since 1970. */
#define SAVED_LATEST_START INT64_C(253402300799000000)

/* For the caller to drop. NULL after an error, which continues a sentence that starts with the file. */
json_t *saved_json_parse(const struct buffer *text, size_t most_values, struct error *error);

#endif
