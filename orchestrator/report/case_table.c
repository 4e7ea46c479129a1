#include "report/case_table.h"

#include <sys/param.h>

#include "base/text.h"

enum {
	GAP = 2,
	NARROWEST_NAMES = 10,
	WIDTH_OF_LOGS = 100
};

/* The ID of a one-liner is its code, which may well start with a static call. */
const char *case_name_in_class(const char *id)
{
	static const char IN_NO_NAME[] = ":@ ($;'\"";
	const char *colons = id + strcspn(id, IN_NO_NAME);
	if (colons == id || !text_starts_with(colons, "::"))
		return id;
	const char *name = colons + strlen("::");
	char after_method = name[strcspn(name, IN_NO_NAME)];
	return !after_method || after_method == '@' ? name : id;
}

char *case_table_name(const char *id)
{
	const char *name = case_name_in_class(id);
	struct buffer shown = {0};
	buffer_add(&shown, name == id ? "" : "  ");
	text_escape(&shown, name, strlen(name), TEXT_LINE);
	return buffer_detach(&shown);
}

static size_t line_width(const struct case_table *table)
{
	return table->terminal.is_live ? terminal_columns(&table->terminal) : WIDTH_OF_LOGS;
}

static size_t numbers_width(const struct case_table *table)
{
	size_t width = 0;
	for (size_t i = 1; i + 1 < table->columns; i++)
		width += GAP + table->widths[i];
	return width;
}

void case_table_fit(struct case_table *table, const char *name)
{
	size_t taken = numbers_width(table) + GAP + table->widths[table->columns - 1];
	size_t room = MAX(line_width(table), taken + NARROWEST_NAMES) - taken;
	size_t width = text_width(name);
	if (width <= room && width > table->widths[0])
		table->widths[0] = width;
}

/* A note that would wrap goes below the numbers. */
static void add_note(const struct case_table *table, struct buffer *out, const struct cell *note, size_t column)
{
	size_t width = text_width(note->text);
	if (!width)
		return;
	if (table->terminal.is_live && column + GAP + width > line_width(table)) {
		buffer_add(out, "\n");
		buffer_repeat(out, ' ', table->widths[0]);
	}
	buffer_repeat(out, ' ', GAP);
	terminal_paint(&table->terminal, out, note->tone, note->text);
}

void case_table_add_row(const struct case_table *table, struct buffer *out, const struct cell *cells)
{
	size_t column = text_width(cells[0].text);
	size_t end = table->widths[0];
	buffer_add(out, cells[0].text);
	if (column > end) {
		buffer_add(out, "\n");
		column = 0;
	}
	for (size_t i = 1; i + 1 < table->columns; i++) {
		size_t width = text_width(cells[i].text);
		end += GAP + table->widths[i];
		if (!width)
			continue;
		size_t padding = MAX(end, column + width + 1) - column - width;
		buffer_repeat(out, ' ', padding);
		terminal_paint(&table->terminal, out, cells[i].tone, cells[i].text);
		column += padding + width;
	}
	const struct cell *note = &cells[table->columns - 1];
	if (*note->text && column < end)
		buffer_repeat(out, ' ', end - column);
	add_note(table, out, note, MAX(column, end));
	buffer_add(out, "\n");
}

void case_table_add_case(struct case_table *table, struct buffer *out, const struct cell *cells)
{
	const char *id = cells[0].text;
	size_t length = (size_t)(case_name_in_class(id) - id);
	char *class = xformat("%.*s", (int)length, id);
	if (length && (!table->class || strcmp(class, table->class) != 0)) {
		text_escape(out, id, length - strlen("::"), TEXT_LINE);
		buffer_add(out, "\n");
	}
	free(table->class);
	table->class = class;
	struct cell shown[MOST_CASE_COLUMNS] = {{case_table_name(id), TONE_PLAIN}};
	for (size_t i = 1; i < table->columns; i++)
		shown[i] = cells[i];
	case_table_add_row(table, out, shown);
	free(shown[0].text);
}

void case_table_release(struct case_table *table)
{
	free(table->class);
	table->class = NULL;
}

void case_table_render(const struct terminal *terminal, struct buffer *out, const struct block *block)
{
	const struct cell *cells = block->cells.items;
	struct case_table table = {.terminal = *terminal, .columns = block->columns};
	for (size_t first = 0; first < block->cells.count; first += block->columns)
		for (size_t i = 1; i < block->columns; i++)
			table.widths[i] = MAX(table.widths[i], text_width(cells[first + i].text));
	for (size_t first = 0; first < block->cells.count; first += block->columns) {
		char *name = case_table_name(cells[first].text);
		case_table_fit(&table, name);
		free(name);
	}
	case_table_add_row(&table, out, cells);
	for (size_t first = block->columns; first < block->cells.count; first += block->columns)
		case_table_add_case(&table, out, &cells[first]);
	case_table_release(&table);
}
