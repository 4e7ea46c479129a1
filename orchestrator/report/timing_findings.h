/* What needs attention in a timed run. */
#ifndef REPORT_TIMING_FINDINGS_H
#define REPORT_TIMING_FINDINGS_H

#include "report/findings.h"
#include "report/timing_report.h"

/* Sorted. A case that was only timed is no finding. */
struct findings timing_findings_collect(const struct timing_report *report);

/* Only those about the whole run. */
struct findings timing_findings_of_run(const struct timing_report *report);

/* Adds why the case has its status, not escaped. It may have several lines. */
void timing_findings_explain(struct buffer *out, const struct timed_case *timed);

#endif
