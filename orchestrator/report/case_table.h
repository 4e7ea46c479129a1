/*
 * A narrow table for a terminal: each case stands under the name of its class, then come numbers, and last a note.
 * Its widths are set beforehand, so it can be written row by row.
 */
#ifndef REPORT_CASE_TABLE_H
#define REPORT_CASE_TABLE_H

#include "report/terminal.h"

enum {
	MOST_CASE_COLUMNS = 12
};

/* Set the terminal, the columns and the widths of the numbers; the rest starts as zero. */
struct case_table {
	struct terminal terminal;
	size_t columns; /* with the name and the note */
	size_t widths[MOST_CASE_COLUMNS];
	char *class; /* the last heading, with its colons */
};

/* What follows "Class::" in the ID, or all of it if it starts with no class. */
const char *case_name_in_class(const char *id);

/* Widens the first column for this name, as far as the terminal has room. A longer one gets a line of its own. */
void case_table_fit(struct case_table *table, const char *name);

/* The name of a case under its class, escaped and indented. The caller frees it. */
char *case_table_name(const char *id);

/* Adds the heading if the class is another, and a row. The first cell has the ID. */
void case_table_add_case(struct case_table *table, struct buffer *out, const struct cell *cells);

/* Adds a row whose first cell is shown as it is. */
void case_table_add_row(const struct case_table *table, struct buffer *out, const struct cell *cells);

void case_table_release(struct case_table *table);

/* A whole BLOCK_CASE_TABLE. */
void case_table_render(const struct terminal *terminal, struct buffer *out, const struct block *block);

#endif
