/* JUnit XML: a test for each case, and a failed one for each problem. */
#ifndef REPORT_JUNIT_H
#define REPORT_JUNIT_H

#include "report/report.h"

void junit_render(struct buffer *out, const struct report *report);

#endif
