/* What the reports are made from, and the one for people. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "model/suite.h"
#include "report/document.h"

/* It owns nothing. */
struct report {
	const struct suite *suite;
	const struct cases *cases; /* judged */
	json_t *environment;
	const char *rerun; /* "tally run" as it must be typed to count the same suite in the same way */
	const char *accept; /* the commands that accept these numbers, one on each line */
	bool shows_table;
};

enum tone report_tone(enum status status);

/* The document borrows from the report's cases. */
void report_compose(const struct report *report, struct document *document);

#endif
