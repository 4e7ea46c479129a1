#include "base/text.h"

#include <ctype.h>
#include <locale.h>
#include <stdint.h>
#include <wchar.h>

/* Returns the character's length, or 0 if it is not UTF-8. IDs are made with this, so no locale may decide it. */
static size_t decode(const unsigned char *bytes, size_t left, uint32_t *character)
{
	static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
	size_t length = (size_t)__builtin_clz(~((unsigned)bytes[0] << 24));
	*character = bytes[0] & (0x7FU >> length);
	if (!length)
		return 1;
	if (length == 1 || length > 4 || length > left)
		return 0;
	for (size_t i = 1; i < length; i++) {
		if (bytes[i] >> 6 != 2)
			return 0;
		*character = *character << 6 | (bytes[i] & 0x3F);
	}
	bool surrogate = *character >= 0xD800 && *character <= 0xDFFF;
	return *character < smallest[length] || *character > 0x10FFFF || surrogate ? 0 : length;
}

/* Controls, what breaks or reorders a line, and the two characters that XML forbids. */
static bool is_control(uint32_t character)
{
	return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
		(character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069) ||
		character == 0xFFFE || character == 0xFFFF;
}

/* CI services act on "##[", "##vso[" and the like anywhere in a line, and on "::" at its start. */
static bool starts_log_command(const char *bytes, size_t at, size_t length)
{
	size_t before = at;
	if (bytes[at] == '[') {
		while (before && islower((unsigned char)bytes[before - 1]))
			before--;
		return before >= 2 && bytes[before - 1] == '#' && bytes[before - 2] == '#';
	}
	if (bytes[at] != ':' || at + 1 == length || bytes[at + 1] != ':')
		return false;
	/* Trimming takes off white space of any script. */
	while (before && bytes[before - 1] != '\n' && !isgraph((unsigned char)bytes[before - 1]))
		before--;
	return !before || bytes[before - 1] == '\n';
}

static bool looks_escaped(const char *bytes, size_t left)
{
	return left >= 4 && bytes[0] == '\\' && bytes[1] == 'x' && isxdigit((unsigned char)bytes[2]) &&
		isxdigit((unsigned char)bytes[3]);
}

/* Most bytes are, and need none of the checks above. */
static bool is_plain(char byte)
{
	return byte >= ' ' && byte <= '~' && byte != '[' && byte != ':' && byte != '\\';
}

void text_escape(struct buffer *out, const char *bytes, size_t length, enum text_form form)
{
	size_t copied = 0;
	for (size_t at = 0; at < length;) {
		if (is_plain(bytes[at])) {
			at++;
			continue;
		}
		uint32_t character;
		size_t size = decode((const unsigned char *)bytes + at, length - at, &character);
		bool layout = form == TEXT_LINES && size && (character == '\n' || character == '\t');
		if (size && (layout || !is_control(character)) && !starts_log_command(bytes, at, length) &&
			!(form == TEXT_NAME && looks_escaped(bytes + at, length - at))) {
			at += size;
			continue;
		}
		buffer_append(out, bytes + copied, at - copied);
		buffer_printf(out, "\\x%02X", (unsigned char)bytes[at]);
		copied = ++at;
	}
	buffer_append(out, bytes + copied, length - copied);
}

char *text_escaped(const char *text, enum text_form form)
{
	struct buffer out = {0};
	text_escape(&out, text, strlen(text), form);
	return buffer_detach(&out);
}

bool text_is_harmless(const char *text)
{
	struct buffer escaped = {0};
	bool harmless = true;
	while (harmless && *text) {
		const char *end = strchrnul(text, '\n');
		size_t length = (size_t)(end - text) - (*end && end > text && end[-1] == '\r');
		buffer_truncate(&escaped, 0);
		text_escape(&escaped, text, length, TEXT_LINES);
		harmless = escaped.length == length;
		text = *end ? end + 1 : end;
	}
	buffer_release(&escaped);
	return harmless;
}

bool text_is_line(const char *text)
{
	return text && *text && text_is_harmless(text) && !strpbrk(text, "\t\r\n");
}

void text_shorten(struct buffer *text, size_t most)
{
	static const char mark[] = "…";
	if (text->length <= most)
		return;
	size_t end = most - strlen(mark);
	while ((text->bytes[end] & 0xC0) == 0x80)
		end--;
	buffer_truncate(text, end);
	buffer_add(text, mark);
}

void text_indent(struct buffer *out, const char *prefix, const char *text)
{
	while (*text) {
		const char *end = strchrnul(text, '\n');
		buffer_add(out, prefix);
		text_escape(out, text, (size_t)(end - text), TEXT_LINES);
		buffer_add(out, "\n");
		text = *end ? end + 1 : end;
	}
}

void text_quote_for_shell(struct buffer *out, const char *text)
{
	static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./,";
	if (*text && !text[strspn(text, plain)]) {
		buffer_add(out, text);
		return;
	}
	buffer_add(out, "'");
	for (; *text; text++) {
		if (*text == '\'')
			buffer_add(out, "'\\''");
		else
			buffer_append(out, text, 1);
	}
	buffer_add(out, "'");
}

static size_t width_of(uint32_t character)
{
	static locale_t unicode;
	if (character < 0x80)
		return 1;
	if (!unicode)
		unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
	locale_t usual = uselocale(unicode);
	int width = wcwidth((wchar_t)character);
	uselocale(usual);
	return width < 0 ? 1 : (size_t)width;
}

size_t text_width(const char *text)
{
	size_t width = 0;
	for (; *text && (unsigned char)*text < 0x80; text++)
		width++;
	for (const char *end = text + strlen(text); text < end;) {
		uint32_t character;
		size_t size = decode((const unsigned char *)text, (size_t)(end - text), &character);
		width += size ? width_of(character) : 1;
		text += size ? size : 1;
	}
	return width;
}

bool text_starts_with(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
	size_t length = strlen(text);
	return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

const char *text_skip_byte_order_mark(const char *text)
{
	static const char mark[] = "\xEF\xBB\xBF";
	return text_starts_with(text, mark) ? text + strlen(mark) : text;
}

const char *text_plural(size_t count)
{
	return count == 1 ? "" : "s";
}
