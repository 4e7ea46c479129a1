/* What a report does in GitHub Actions. Elsewhere it does none of this. */
#ifndef REPORT_GITHUB_H
#define REPORT_GITHUB_H

#include "base/error.h"
#include "report/compose.h"
#include "report/findings.h"
#include "report/report.h"
#include "report/timing_report.h"

/* Appends to the job summary, and writes the annotations to the log. */
bool github_publish(const struct report *report, FILE *log, struct error *error);
bool github_publish_times(const struct timing_report *report, FILE *log, struct error *error);

/* The same for another kind of report. It releases the findings. */
bool github_publish_findings(struct composer composer, struct findings findings, FILE *log, struct error *error);

/*
 * The commands that put this run's artifacts in place of the directory, without a final line break, or NULL
 * outside GitHub Actions. They delete the directory, so it must be Tally's own. The caller frees the result.
 */
char *github_download_command(const char *directory);

#endif
