/* Making bytes from users safe to show. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>

#include "base/buffer.h"

enum text_form {
	TEXT_LINE, /* one line */
	TEXT_LINES, /* line breaks and tabs stay */
	TEXT_NAME, /* one line, and different bytes always give different text */
};

/*
 * Adds the bytes as valid UTF-8 that neither a terminal nor a CI log acts on. A byte that would break
 * that is written as \xNN. Text that was escaped before passes unchanged, except as TEXT_NAME.
 */
void text_escape(struct buffer *out, const char *bytes, size_t length, enum text_form form);

/* The same for a whole string. The caller frees the result. */
char *text_escaped(const char *text, enum text_form form);

/* Whether the text is safe to show as it is. A line may end with CRLF. */
bool text_is_harmless(const char *text);

/* Whether it is that, and one line without a tab. False for NULL and for an empty text. */
bool text_is_line(const char *text);

/* Cuts valid UTF-8 to at most that many bytes, between two characters, and marks the cut. */
void text_shorten(struct buffer *text, size_t most);

/* Adds each line of the text, escaped, after the prefix. */
void text_indent(struct buffer *out, const char *prefix, const char *text);

/* Adds the text as one word of a POSIX shell, quoted only if it needs to be. */
void text_quote_for_shell(struct buffer *out, const char *text);

/* The columns that valid UTF-8 takes in a terminal. */
size_t text_width(const char *text);

bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

/* Editors on Windows put one at the start of a file. */
const char *text_skip_byte_order_mark(const char *text);

/* "s", unless the count is 1. */
const char *text_plural(size_t count);

#endif
