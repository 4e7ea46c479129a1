/* JUnit XML: a test for each case, and a failed one for each problem. */
#ifndef REPORT_JUNIT_H
#define REPORT_JUNIT_H

#include "report/report.h"
#include "report/timing_report.h"

void junit_render(struct buffer *out, const struct report *report);
void junit_render_times(struct buffer *out, const struct timing_report *report);

#endif
