/* The report of times for programs: the saved run with its verdicts. docs/timing-reports.md describes it. */
#ifndef REPORT_TIMING_JSON_H
#define REPORT_TIMING_JSON_H

#include "base/buffer.h"
#include "report/timing_report.h"

void timing_json_render(struct buffer *out, const struct timing_report *report);

#endif
