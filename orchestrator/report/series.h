/* Only the measured numbers, for services that plot them over time. */
#ifndef REPORT_SERIES_H
#define REPORT_SERIES_H

#include "report/report.h"
#include "report/timing_report.h"

/* Bencher Metric Format. */
void series_render_bencher(struct buffer *out, const struct report *report);
void series_render_bencher_times(struct buffer *out, const struct timing_report *report);

/* For github-action-benchmark's customSmallerIsBetter. */
void series_render_github(struct buffer *out, const struct report *report);
void series_render_github_times(struct buffer *out, const struct timing_report *report);

#endif
