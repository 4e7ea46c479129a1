/* The report for people, in GitHub's flavour of Markdown. */
#ifndef REPORT_MARKDOWN_H
#define REPORT_MARKDOWN_H

#include "report/compose.h"
#include "report/timing_report.h"

void markdown_render(struct buffer *out, const struct report *report);
void markdown_render_times(struct buffer *out, const struct timing_report *report);

/* Lists fewer cases, and at worst adds nothing, so that `out` ends up no longer than `most` bytes. */
void markdown_render_within(struct buffer *out, struct composer composer, size_t most);

#endif
