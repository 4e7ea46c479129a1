/* The report of "tally machine", for people and for programs. */
#ifndef REPORT_RATING_REPORT_H
#define REPORT_RATING_REPORT_H

#include "model/rating.h"
#include "report/document.h"

/* It borrows its members. */
struct rating_report {
	const struct rating *rating;
	const char *name; /* its file, or NULL while it has none */
	const struct rating *before; /* the report to compare with, or NULL */
	const char *before_name;
};

/* The text comes in pieces, so that each stage can be shown as soon as it is done. The end names skipped ones. */
void rating_report_add_start(struct document *document, const struct rating_report *report);
void rating_report_add_stage(struct document *document, const struct rating_report *report, enum rating_part part);
void rating_report_add_end(struct document *document, const struct rating_report *report);

/* What is saved, with the file and the comparison. The caller drops it. */
json_t *rating_report_to_json(const struct rating_report *report);

#endif
