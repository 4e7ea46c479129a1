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

/* A report of any kind, as a document that fits the room. */
struct composer {
	void (*compose)(struct document *document, const void *report, struct room room);
	const void *report;
};

struct composer composer_of_counts(const struct report *report);

/* The document borrows from the report's cases. */
void compose_report(struct document *document, const struct report *report, struct room room);

#endif
