/* The parts of the report for people that list cases. */
#ifndef REPORT_SECTIONS_H
#define REPORT_SECTIONS_H

#include "report/report.h"

/* Each section lists at most that many cases, and says how many more there are. */
void sections_add(struct document *document, const struct report *report, size_t most);

/* For cases that have no expected numbers by their nature: their table, their failures and their output. */
void sections_add_unjudged(struct document *document, const struct report *report);

#endif
