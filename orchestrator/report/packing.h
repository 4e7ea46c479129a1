/* Long columns of whole numbers as short texts, which templates/page/history/packing.js reads. */
#ifndef REPORT_PACKING_H
#define REPORT_PACKING_H

#include <jansson.h>

/*
 * A string that needs no escapes in JSON or HTML. Each number is rounded to a whole one, and exact from 0 to
 * METRIC_LIMIT. Any other, like NAN, reads back as missing.
 */
json_t *packing_encode(const double *numbers, size_t count);

#endif
