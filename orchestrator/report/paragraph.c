#include "report/paragraph.h"

#include "base/text.h"

enum {
	LINE_WIDTH = 78
};

void document_add_paragraph(struct document *document, const char *label, const char *text)
{
	char *escaped = text_escaped(text, TEXT_LINE);
	struct strings words = {0};
	struct buffer lines = {0};
	size_t margin = text_width(label);
	size_t column = margin;
	strings_split(&words, escaped, ' ');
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
