/* What the report for people says, and in which order. */
#ifndef REPORT_COMPOSE_H
#define REPORT_COMPOSE_H

#include "report/report.h"

/* Nobody copies more out of a log. */
enum {
	LONGEST_PATCH = 256 << 10
};

/* What the place that the report goes to can hold. */
struct room {
	size_t cases; /* in each section */
	size_t patch_bytes;
	bool keeps_crlf;
};

/* The document borrows from the report's cases. */
void compose_report(struct document *document, const struct report *report, struct room room);

#endif
