/* What the report of times says to people, and in which order. */
#ifndef REPORT_TIMING_COMPOSE_H
#define REPORT_TIMING_COMPOSE_H

#include "report/compose.h"
#include "report/timing_report.h"

/* The whole report. */
struct composer composer_of_times(const struct timing_report *report);

/* Only what follows the rows at a terminal. */
void timing_compose_ending(struct document *document, const struct timing_report *report);

#endif
