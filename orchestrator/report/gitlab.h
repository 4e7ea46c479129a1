/* GitLab's Code Quality report. */
#ifndef REPORT_GITLAB_H
#define REPORT_GITLAB_H

#include "report/report.h"

void gitlab_render(struct buffer *out, const struct report *report);

#endif
