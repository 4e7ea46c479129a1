/* Writes a report wherever it was asked for. */
#ifndef REPORT_FORMATS_H
#define REPORT_FORMATS_H

#include "base/error.h"
#include "report/report.h"
#include "report/timing_report.h"

/* The file of a request, <format>:<file>, or "". */
const char *report_file(const char *request);

void report_empty_file(const char *request);

/*
 * Checks each --report=<format>:<file> and creates the file's directory, so that nobody finds out after counting.
 * Adds their real paths to `files`.
 */
bool reports_check(const struct strings *requests, struct strings *files, struct error *error);

/* Whether the file, however it is spelled, is among those that reports_check() added. */
bool reports_include(const struct strings *files, const char *file);

/* Checks a file that another option names, and creates its directory. */
bool reports_check_writable(const char *option, const char *file, struct error *error);

/*
 * Writes stdout in the format (NULL is text), the requested files, and in GitHub Actions the summary and
 * the annotations. A write that fails does not stop the others.
 */
bool reports_publish(
	const struct report *report, const char *format, const struct strings *requests, struct error *error);

/* The same. As text, stdout gets only what follows the rows. */
bool reports_publish_times(
	const struct timing_report *report, const char *format, const struct strings *requests, struct error *error);

#endif
