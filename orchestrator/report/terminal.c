#include "report/terminal.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"
#include "base/variable.h"
#include "report/case_table.h"

/* A longer first cell gets a line of its own, so that it does not widen every row. */
enum {
	WIDEST_COLUMN = 90,
	GAP = 3
};

static const char *const colors[] = {[TONE_BAD] = "\033[31m", [TONE_GOOD] = "\033[32m", [TONE_NOTICE] = "\033[33m"};
static const char BOLD[] = "\033[1m";
static const char RESET[] = "\033[0m";

struct terminal terminal_open(FILE *stream)
{
	const char *type = getenv("TERM");
	bool is_live = isatty(fileno(stream)) && !(type && strcmp(type, "dumb") == 0);
	return (struct terminal){stream, is_live, is_live && !variable_value("NO_COLOR")};
}

size_t terminal_columns(const struct terminal *terminal)
{
	struct winsize size;
	return terminal->is_live && ioctl(fileno(terminal->stream), TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col
													   : 80;
}

void terminal_paint(const struct terminal *terminal, struct buffer *out, enum tone tone, const char *text)
{
	if (terminal->has_color && tone != TONE_PLAIN)
		buffer_printf(out, "%s%s%s", colors[tone], text, RESET);
	else
		buffer_add(out, text);
}

bool terminal_write(const struct terminal *terminal, struct buffer *out, struct error *error)
{
	bool written = descriptor_write(fileno(terminal->stream), out);
	if (!written)
		error_note(error, "Cannot write the output: %s.", strerror(errno));
	buffer_release(out);
	return written;
}

static void add_title(const struct terminal *terminal, struct buffer *out, enum tone tone, const char *text)
{
	char *escaped = text_escaped(text, TEXT_LINE);
	buffer_add(out, terminal->has_color ? BOLD : "");
	terminal_paint(terminal, out, tone, escaped);
	buffer_printf(out, "%s\n", terminal->has_color ? RESET : "");
	free(escaped);
}

static void add_cell(const struct terminal *terminal, struct buffer *out, const struct block *table, size_t index,
	const char *text, size_t column_width)
{
	size_t column = index % table->columns;
	size_t width = text_width(text);
	size_t padding = width > column_width ? 0 : column_width - width;
	bool is_last = column + 1 == table->columns;
	buffer_repeat(out, ' ', (column ? GAP : 2) + (column < table->text_columns ? 0 : padding));
	terminal_paint(terminal, out, table->cells.items[index].tone, text);
	if (is_last) {
		while (out->bytes[out->length - 1] == ' ')
			buffer_truncate(out, out->length - 1);
		buffer_add(out, "\n");
	} else if (width > column_width) {
		buffer_printf(out, "\n  %*s", (int)column_width, "");
	} else if (column < table->text_columns) {
		buffer_repeat(out, ' ', padding);
	}
}

static void add_table(const struct terminal *terminal, struct buffer *out, const struct block *table)
{
	size_t *widths = xcalloc(table->columns, sizeof *widths);
	struct strings texts = {0};
	for (size_t i = 0; i < table->cells.count; i++) {
		strings_take(&texts, text_escaped(table->cells.items[i].text, TEXT_LINE));
		size_t width = text_width(texts.items[i]);
		if (width <= WIDEST_COLUMN && width > widths[i % table->columns])
			widths[i % table->columns] = width;
	}
	for (size_t i = 0; i < texts.count; i++)
		add_cell(terminal, out, table, i, texts.items[i], widths[i % table->columns]);
	strings_release(&texts);
	free(widths);
}

static void add_failure(const struct terminal *terminal, struct buffer *out, const struct block *block)
{
	buffer_add(out, "  ");
	add_title(terminal, out, TONE_PLAIN, block->text);
	text_indent(out, "    ", block->cause ? block->cause : "");
	if (block->output) {
		buffer_add(out, block->cause ? "    It printed:\n" : "");
		text_indent(out, "    | ", block->output);
	}
}

static bool is_set_apart(const struct block *block, const struct block *previous)
{
	if (block->kind == BLOCK_TEXT)
		return previous->kind == BLOCK_TABLE || previous->kind == BLOCK_CASE_TABLE ||
			previous->kind == BLOCK_FAILURE;
	return block->kind != BLOCK_COMMANDS && block->kind != BLOCK_LIST;
}

void terminal_render(const struct terminal *terminal, struct buffer *out, const struct document *document)
{
	for (size_t i = 0; i < document->count; i++) {
		const struct block *block = document->items[i];
		if (i && is_set_apart(block, document->items[i - 1]))
			buffer_add(out, "\n");
		switch (block->kind) {
		case BLOCK_HEADING:
			add_title(terminal, out, block->tone, block->text);
			break;
		case BLOCK_TEXT:
		case BLOCK_COMMANDS:
		case BLOCK_LIST:
			text_indent(out, block->kind == BLOCK_TEXT ? "" : "  ", block->text);
			break;
		case BLOCK_PATCH:
			buffer_add(out, block->text);
			break;
		case BLOCK_TABLE:
			add_table(terminal, out, block);
			break;
		case BLOCK_CASE_TABLE:
			case_table_render(terminal, out, block);
			break;
		case BLOCK_FAILURE:
			add_failure(terminal, out, block);
			break;
		}
	}
}
