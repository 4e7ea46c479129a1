#include "report/document.h"

#include <sys/param.h>

#include "base/text.h"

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

void document_add_list(struct document *document, const struct strings *items)
{
	struct buffer lines = {0};
	for (size_t i = 0; i < items->count; i++) {
		text_escape(&lines, items->items[i], strlen(items->items[i]), TEXT_LINE);
		buffer_add(&lines, "\n");
	}
	document_add(document, BLOCK_LIST, TONE_PLAIN, "%s", buffer_text(&lines));
	buffer_release(&lines);
}

void document_add_rest(struct document *document, size_t total, size_t most)
{
	if (total > most)
		document_add(document, BLOCK_TEXT, TONE_PLAIN, "And %zu more. The log has them all.", total - most);
}

void document_add_sentences(
	struct document *document, enum tone tone, const char *heading, const struct strings *sentences, size_t most)
{
	if (!sentences->count)
		return;
	document_add(document, BLOCK_HEADING, tone, "%s", heading);
	document_add_list(document, &(struct strings){sentences->items, MIN(sentences->count, most)});
	document_add_rest(document, sentences->count, most);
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
