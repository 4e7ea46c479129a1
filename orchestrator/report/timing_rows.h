/* The table of times at a terminal, a row as each case is done. */
#ifndef REPORT_TIMING_ROWS_H
#define REPORT_TIMING_ROWS_H

#include "report/terminal.h"
#include "report/timing_report.h"

struct timing_rows {
	struct terminal terminal;
};

/* Adds a line like "8.31 ms ± 1.1% (min 8.12 ms), 2.40 MB, 120 samples", without a line break. */
void timing_add_line(struct buffer *out, const struct timing *timing);

#endif
