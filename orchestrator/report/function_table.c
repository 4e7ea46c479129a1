#include "report/function_table.h"

#include "base/text.h"
#include "model/function_name.h"

enum {
	GAP = 2,
	WIDEST_PADDING = 80,
	LEAST_ROOM = 24
};

enum brevity {
	IN_FULL,
	WITHOUT_DIRECTORY,
	WITHOUT_NAMESPACE
};

struct label {
	char *name;
	char *place;
};

struct widths {
	size_t name;
	size_t place;
};

static size_t larger(size_t one, size_t other)
{
	return one > other ? one : other;
}

static size_t smaller(size_t one, size_t other)
{
	return one < other ? one : other;
}

static const char *after_last(const char *text, char separator)
{
	const char *last = strrchr(text, separator);
	return last ? last + 1 : text;
}

static struct label label_make(const struct profiled_function *function, enum brevity brevity)
{
	if (!function)
		return (struct label){xstrdup("Function"), xstrdup("File")};
	char *place = function_place(function);
	struct label label = {
		text_escaped(
			brevity >= WITHOUT_NAMESPACE ? after_last(function->name, '\\') : function->name, TEXT_LINE),
		text_escaped(brevity >= WITHOUT_DIRECTORY ? after_last(place, '/') : place, TEXT_LINE),
	};
	free(place);
	return label;
}

static void label_release(struct label *label)
{
	free(label->name);
	free(label->place);
}

static struct widths measure(const struct function_table *table, enum brevity brevity)
{
	struct widths widths = {0};
	for (size_t i = 0; i < table->count; i++) {
		struct label label = label_make(table->items[i].function, brevity);
		widths.name = larger(widths.name, text_width(label.name));
		widths.place = larger(widths.place, text_width(label.place));
		label_release(&label);
	}
	return widths;
}

/* The end of a name or a place says the most, so its start is cut. Returns the columns taken. */
static size_t add_ending(struct buffer *out, const char *text, size_t room)
{
	if (text_width(text) <= room) {
		buffer_add(out, text);
		return text_width(text);
	}
	/* No character has more than four bytes, and most take a column. */
	text += strlen(text) - smaller(strlen(text), 4 * room);
	while ((*text & 0xC0) == 0x80 || text_width(text) >= room)
		text++;
	buffer_printf(out, "…%s", text);
	return 1 + text_width(text);
}

static void add_numbers(
	const struct terminal *terminal, struct buffer *out, const struct function_row *row, const size_t *widths)
{
	for (size_t column = 0; column < NUMBER_COLUMNS; column++) {
		buffer_repeat(out, ' ', GAP + widths[column] - text_width(row->numbers[column].text));
		terminal_paint(terminal, out, row->tones[column], row->numbers[column].text);
	}
}

static void add_label(struct buffer *out, struct label label, struct widths widths)
{
	buffer_repeat(out, ' ', GAP);
	size_t taken = add_ending(out, label.name, widths.name);
	if (*label.place) {
		buffer_repeat(out, ' ', GAP + larger(taken, smaller(widths.name, WIDEST_PADDING)) - taken);
		add_ending(out, label.place, widths.place);
	}
	buffer_add(out, "\n");
	label_release(&label);
}

void function_table_render(const struct terminal *terminal, struct buffer *out, const struct function_table *table)
{
	size_t number_widths[NUMBER_COLUMNS] = {0};
	size_t taken = (size_t)GAP * (NUMBER_COLUMNS + 2);
	for (size_t column = 0; column < NUMBER_COLUMNS; column++) {
		for (size_t i = 0; i < table->count; i++)
			number_widths[column] =
				larger(number_widths[column], text_width(table->items[i].numbers[column].text));
		taken += number_widths[column];
	}
	size_t room = terminal->is_live ? larger(terminal_columns(terminal), taken + LEAST_ROOM) - taken : SIZE_MAX;
	enum brevity brevity = IN_FULL;
	struct widths widths = measure(table, brevity);
	while (widths.name + widths.place > room && brevity < WITHOUT_NAMESPACE)
		widths = measure(table, ++brevity);
	if (widths.name + widths.place > room) {
		widths.place = smaller(widths.place, larger(room / 3, room - smaller(room, widths.name)));
		widths.name = room - widths.place;
	}
	for (size_t i = 0; i < table->count; i++) {
		add_numbers(terminal, out, &table->items[i], number_widths);
		add_label(out, label_make(table->items[i].function, brevity), widths);
	}
}
