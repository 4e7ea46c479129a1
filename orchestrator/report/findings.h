/* What needs attention, for the formats that point at a place in the code. */
#ifndef REPORT_FINDINGS_H
#define REPORT_FINDINGS_H

#include "report/report.h"

enum severity {
	SEVERITY_FAILURE,
	SEVERITY_WARNING,
	SEVERITY_NOTICE,
	SEVERITY_COUNT
};

struct finding {
	enum severity severity;
	const char *kind; /* the key of a status, "problem" or "environment" */
	const char *subject; /* tells it from others of its kind; borrowed */
	const struct bench_case *bench_case; /* NULL if it is about the whole run */
	double change;
	size_t place;
};

struct findings {
	struct finding *items; /* the caller's to free */
	size_t count;
};

/* The gravest come first. */
struct findings findings_collect(const struct report *report);

/* Adds the message, not escaped. */
void finding_describe(struct buffer *out, const struct finding *finding, const struct report *report);

/* Adds why the case has its status, not escaped. A cause may have several lines. */
void findings_explain_case(struct buffer *out, const struct bench_case *bench_case);

/* The real path of the checkout that a CI service names in this variable, else of the working directory. The caller
 * frees it. */
char *findings_root(const char *variable);

#endif
