/* The text report of times: a header, a row as each case is done, and an ending. */
#ifndef REPORT_TIMING_ROWS_H
#define REPORT_TIMING_ROWS_H

#include "report/case_table.h"
#include "report/timing_report.h"

/* Set the report and the table's terminal; the rest starts as zero. The report need not be judged yet. */
struct timing_rows {
	const struct timing_report *report;
	struct case_table table;
	bool has_titles;
};

void timing_rows_begin(struct timing_rows *rows, struct buffer *out);
void timing_rows_add(struct timing_rows *rows, struct buffer *out, const struct timing *timing);
void timing_rows_release(struct timing_rows *rows);

void timing_rows_add_ending(const struct terminal *terminal, struct buffer *out, const struct timing_report *report);

/* All three parts, as for a file. */
void timing_rows_render_whole(struct buffer *out, const struct timing_report *report);

#endif
