/* Only the measured numbers, for services that plot them over time. */
#ifndef REPORT_SERIES_H
#define REPORT_SERIES_H

#include "report/report.h"

/* Bencher Metric Format. */
void series_render_bencher(struct buffer *out, const struct report *report);

/* For github-action-benchmark's customSmallerIsBetter. */
void series_render_github(struct buffer *out, const struct report *report);

#endif
