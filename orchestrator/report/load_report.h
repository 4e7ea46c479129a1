/* A load test for people and for programs. docs/load-reports.md describes each form. */
#ifndef REPORT_LOAD_REPORT_H
#define REPORT_LOAD_REPORT_H

#include "compare/load_limits.h"
#include "report/document.h"

/* It borrows its members. */
struct load_report {
	const struct load_run *run;
	const struct load_limits *limits; /* one for each route of the run, or NULL */
	const struct load_run *before; /* the run to compare with, or NULL */
	const char *before_name; /* its file */
};

/* Whether no route has failed and each meets its limits. A comparison never fails a run. */
bool load_report_passes(const struct load_report *report);

/* Those of the route with this index. Never NULL. */
const struct load_limits *load_report_limits(const struct load_report *report, size_t index);

/* One line, like "Failed: 1 of 4 routes." The caller frees it. */
char *load_report_verdict(const struct load_report *report);

/* The whole text, for terminal_render(). It ends with the verdict. */
void load_report_compose(struct document *document, const struct load_report *report);

/* Two parts of it for another report, without a heading: a row for each route with its caveats, and the comparison. */
void load_report_add_summary(struct document *document, const struct load_run *run);
void load_report_add_comparison(struct document *document, const struct load_run *run, const struct load_run *before);

/* What load_run_to_json() makes, with the verdict, the limits, the notes and the comparison. The caller drops it. */
json_t *load_report_to_json(const struct load_report *report);

/* Its key "comparison" alone. */
json_t *load_comparison_to_json(const struct load_run *run, const struct load_run *before);

#endif
