/* The part of the report for people that compares times. */
#ifndef REPORT_TIMING_COMPARISONS_H
#define REPORT_TIMING_COMPARISONS_H

#include "report/document.h"
#include "report/timing_report.h"

/* Lists at most `most` comparisons, and as many cases of each other kind. */
void timing_comparisons_add(struct document *document, const struct timing_report *report, size_t most);

#endif
