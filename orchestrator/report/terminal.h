/* Writing to a terminal, or to the pipe or file that stands in for one. */
#ifndef REPORT_TERMINAL_H
#define REPORT_TERMINAL_H

#include <stdio.h>

#include "base/buffer.h"
#include "base/error.h"
#include "report/document.h"

struct terminal {
	FILE *stream;
	bool is_live; /* a line can be drawn again */
	bool has_color;
};

struct terminal terminal_open(FILE *stream);
size_t terminal_columns(const struct terminal *terminal);

/* Adds text that is already escaped. */
void terminal_paint(const struct terminal *terminal, struct buffer *out, enum tone tone, const char *text);

/* Writes the buffer and releases it. */
bool terminal_write(const struct terminal *terminal, struct buffer *out, struct error *error);

void terminal_render(const struct terminal *terminal, struct buffer *out, const struct document *document);

#endif
