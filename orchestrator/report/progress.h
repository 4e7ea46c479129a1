/* One character for each case, in the suite's order. A terminal also shows what is running. */
#ifndef REPORT_PROGRESS_H
#define REPORT_PROGRESS_H

#include "model/suite.h"
#include "report/terminal.h"

/* Set the terminal and the cases; the rest starts as zero. */
struct progress {
	struct terminal terminal;
	const struct cases *cases;
	size_t marked;
	size_t column; /* kept, because the terminal can change its width */
	bool has_status_line;
	uint64_t drawn_at;
};

/* Adds the marks of the cases that have a verdict, as far as none is missing before them. */
bool progress_mark(struct progress *progress, struct error *error);

/* Draws the line under the bar, at most ten times a second. */
bool progress_show_status(struct progress *progress, const char *status, struct error *error);

/* The next status is drawn at once. */
bool progress_erase_status(struct progress *progress, struct error *error);

/* Leaves the cursor at the start of an empty line, wherever the run stopped. */
void progress_end(struct progress *progress);

#endif
