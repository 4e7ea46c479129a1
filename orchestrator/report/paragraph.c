#include "report/paragraph.h"

#include <ctype.h>

#include "base/text.h"

enum {
	LINE_WIDTH = 78
};

static bool is_unit(const char *word)
{
	static const char *const units[] = {"ns", "µs", "ms", "s", "%"};
	size_t length = strcspn(word, ".,)");
	for (size_t i = 0; i < COUNT_OF(units); i++)
		if (strlen(units[i]) == length && text_starts_with(word, units[i]))
			return true;
	return false;
}

/* A unit stays with its number. */
static void split_words(struct strings *words, const char *text)
{
	struct strings pieces = {0};
	strings_split(&pieces, text, ' ');
	for (size_t i = 0; i < pieces.count; i++) {
		const char *piece = pieces.items[i];
		bool has_unit = i + 1 < pieces.count && isdigit((unsigned char)piece[strlen(piece) - 1]) &&
			is_unit(pieces.items[i + 1]);
		strings_take(words, has_unit ? xformat("%s %s", piece, pieces.items[++i]) : xstrdup(piece));
	}
	strings_release(&pieces);
}

void document_add_paragraph(struct document *document, const char *label, const char *text)
{
	char *escaped = text_escaped(text, TEXT_LINE);
	struct strings words = {0};
	struct buffer lines = {0};
	size_t margin = text_width(label);
	size_t column = margin;
	split_words(&words, escaped);
	buffer_add(&lines, label);
	for (size_t i = 0; i < words.count; i++) {
		size_t width = text_width(words.items[i]);
		bool fits = column + 1 + width <= LINE_WIDTH;
		if (i) {
			buffer_add(&lines, fits ? " " : "\n");
			buffer_repeat(&lines, ' ', fits ? 0 : margin);
			column = fits ? column + 1 : margin;
		}
		buffer_add(&lines, words.items[i]);
		column += width;
	}
	document_add(document, BLOCK_LIST, TONE_PLAIN, "%s", buffer_text(&lines));
	buffer_release(&lines);
	strings_release(&words);
	free(escaped);
}

void document_add_points(struct document *document, const struct strings *points)
{
	for (size_t i = 0; i < points->count; i++)
		document_add_paragraph(document, "- ", points->items[i]);
}

void document_add_gap(struct document *document)
{
	/* The layout puts one before a patch. */
	document_add(document, BLOCK_PATCH, TONE_PLAIN, "%s", "");
}
