/* A row for each case, for spreadsheets. */
#ifndef REPORT_CSV_H
#define REPORT_CSV_H

#include "report/report.h"
#include "report/timing_report.h"

/* Adds a field that a spreadsheet takes for no formula. NULL adds nothing. */
void csv_add_text(struct buffer *out, const char *text);

void csv_render(struct buffer *out, const struct report *report);
void csv_render_times(struct buffer *out, const struct timing_report *report);

#endif
