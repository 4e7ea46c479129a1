/* Running text in lines of at most 80 columns. A word is never split. */
#ifndef REPORT_PARAGRAPH_H
#define REPORT_PARAGRAPH_H

#include "report/document.h"

/* Indented like a table. `label` starts the first line, and the other lines start below its end. */
void document_add_paragraph(struct document *document, const char *label, const char *text);

/* Each as a paragraph, with a dash before it. */
void document_add_points(struct document *document, const struct strings *points);

/* An empty line. */
void document_add_gap(struct document *document);

#endif
