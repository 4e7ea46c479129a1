/* A report for people, before it is laid out for a terminal or as Markdown. */
#ifndef REPORT_DOCUMENT_H
#define REPORT_DOCUMENT_H

#include "base/strings.h"

enum tone {
	TONE_PLAIN,
	TONE_BAD,
	TONE_GOOD,
	TONE_NOTICE
};

enum block_kind {
	BLOCK_HEADING,
	BLOCK_TEXT,
	BLOCK_TABLE,
	BLOCK_CASE_TABLE, /* a table that a terminal lays out as report/case_table.h says */
	BLOCK_COMMANDS, /* one on each line of the text */
	BLOCK_LIST, /* one item on each line of the text */
	BLOCK_PATCH, /* harmless text, which is laid out byte for byte */
	BLOCK_FAILURE, /* the text is a case's ID */
};

struct cell {
	char *text;
	enum tone tone;
};

/* Its texts may hold any bytes. Each layout escapes them in its own way. */
struct block {
	enum block_kind kind;
	enum tone tone;
	char *text;
	char *cause; /* of a failure, or NULL */
	const char *output; /* borrowed, or NULL */
	size_t columns;
	size_t text_columns; /* the others hold numbers */
	struct {
		struct cell *items; /* row after row, starting with the titles; the first column has IDs */
		size_t count;
	} cells;
};

/* All zero is an empty one. */
struct document {
	struct block **items;
	size_t count;
};

struct block *document_add(struct document *document, enum block_kind kind, enum tone tone, const char *format, ...)
	PRINTF_LIKE(4);

void document_add_list(struct document *document, const struct strings *items);

/* Says how many are left out, if only `most` were listed. */
void document_add_rest(struct document *document, size_t total, size_t most);

/* A heading and a list, unless there are no sentences. */
void document_add_sentences(
	struct document *document, enum tone tone, const char *heading, const struct strings *sentences, size_t most);

/* The titles end with NULL. */
struct block *document_add_table(struct document *document, size_t text_columns, const char *const *titles);
void table_add_cell(struct block *table, enum tone tone, const char *text);

void document_release(struct document *document);

#endif
