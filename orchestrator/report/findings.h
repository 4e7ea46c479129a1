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

/* It owns its message, and borrows the rest. */
struct finding {
	enum severity severity;
	const char *kind; /* the key of a status, or a word like "problem" */
	const char *subject; /* tells it from others of its kind */
	char *message; /* not escaped */
	const char *verdict; /* like "not measured"; NULL if it is about the whole run */
	const char *file; /* with `line`, or NULL */
	int line;
	double change;
	size_t place;
};

/* All zero is an empty list. */
struct findings {
	struct finding *items;
	size_t count;
};

void findings_add(struct findings *findings, struct finding finding);

/* Adds a finding about the whole run for each sentence. */
void findings_add_sentences(
	struct findings *findings, enum severity severity, const char *kind, const struct strings *sentences);

/* The gravest come first. */
void findings_sort(struct findings *findings);
void findings_release(struct findings *findings);

/* Sorted. */
struct findings findings_collect(const struct report *report);

/* Only those about the whole run. */
struct findings findings_of_run(const struct report *report);

/* Adds why the case has its status, not escaped. A cause may have several lines. */
void findings_explain_case(struct buffer *out, const struct bench_case *bench_case);

/* The real path of the checkout that a CI service names in this variable, else of the working directory. The caller
 * frees it. */
char *findings_root(const char *variable);

#endif
