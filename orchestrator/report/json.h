/* The report for programs. docs/reports.md describes it. */
#ifndef REPORT_JSON_H
#define REPORT_JSON_H

#include "base/buffer.h"
#include "report/report.h"

void json_render(struct buffer *out, const struct report *report);

/* Any bytes, escaped into a string that JSON can hold. NULL becomes null. */
json_t *json_text(const char *text);
json_t *json_texts(const struct strings *texts);

/* As the report has them. */
json_t *json_metrics(const struct metrics *metrics);
json_t *json_case(const struct bench_case *bench_case);

/* Appends the value and a line break, and drops the value. */
void json_append(struct buffer *out, json_t *value);

/* The same on one line, with no line break after it. */
void json_append_compact(struct buffer *out, json_t *value);

/* Adds JSON text with no "<" in it, which can neither end a <script> element nor start a comment that hides the end. */
void json_add_for_script(struct buffer *out, const char *json);

#endif
