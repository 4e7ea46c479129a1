#include "report/document.h"

struct block *document_add(struct document *document, enum block_kind kind, enum tone tone, const char *format, ...)
{
	struct block *block = xcalloc(1, sizeof *block);
	va_list arguments;
	va_start(arguments, format);
	*block = (struct block){.kind = kind, .tone = tone, .text = xvformat(format, arguments)};
	va_end(arguments);
	APPEND(*document, block);
	return block;
}

struct block *document_add_table(struct document *document, size_t text_columns, const char *const *titles)
{
	struct block *table = document_add(document, BLOCK_TABLE, TONE_PLAIN, "%s", "");
	table->text_columns = text_columns;
	for (; titles[table->columns]; table->columns++)
		table_add_cell(table, TONE_PLAIN, titles[table->columns]);
	return table;
}

void table_add_cell(struct block *table, enum tone tone, const char *text)
{
	struct cell cell = {xstrdup(text), tone};
	APPEND(table->cells, cell);
}

void document_release(struct document *document)
{
	for (size_t i = 0; i < document->count; i++) {
		struct block *block = document->items[i];
		for (size_t j = 0; j < block->cells.count; j++)
			free(block->cells.items[j].text);
		free(block->cells.items);
		free(block->text);
		free(block->cause);
		free(block);
	}
	free(document->items);
	*document = (struct document){0};
}
