/* GitLab's Code Quality report. */
#ifndef REPORT_GITLAB_H
#define REPORT_GITLAB_H

#include "report/report.h"
#include "report/timing_report.h"

void gitlab_render(struct buffer *out, const struct report *report);
void gitlab_render_times(struct buffer *out, const struct timing_report *report);

#endif
