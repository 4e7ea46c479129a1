#include "process/ini.h"

#include <fcntl.h>
#include <strings.h>

#include "base/files.h"
#include "base/text.h"

enum {
	LARGEST_INI_FILE = 16 << 20
};

static const char *skip_blanks(const char *text)
{
	return text + strspn(text, " \t");
}

static const char *after_word(const char *text, const char *word)
{
	return strncasecmp(text, word, strlen(word)) == 0 ? text + strlen(word) : text;
}

/* The value may be a name or a path, quoted or not, and the file may have a version: xdebug-3.2.so. */
static bool loads_one_of(const char *line, const struct strings *extensions)
{
	const char *key = after_word(skip_blanks(text_skip_byte_order_mark(line)), "zend_");
	const char *after_key = after_word(key, "extension");
	const char *equals = skip_blanks(after_key);
	if (after_key == key || *equals != '=')
		return false;
	const char *name = skip_blanks(equals + 1);
	for (const char *at = name; *at && !strchr(";\r\n", *at); at++)
		if (*at == '/')
			name = at + 1;
	name = after_word(name + strspn(name, "\"'"), "php_");
	size_t length = strcspn(name, ".-\"'; \t\r\n");
	for (size_t i = 0; i < extensions->count; i++)
		if (strlen(extensions->items[i]) == length && strncasecmp(name, extensions->items[i], length) == 0)
			return true;
	return false;
}

void ini_strip(struct buffer *out, const char *text, const struct strings *extensions)
{
	while (*text) {
		size_t length = strcspn(text, "\r\n");
		length += strspn(text + length, "\r\n");
		if (loads_one_of(text, extensions))
			buffer_add(out, ";");
		buffer_append(out, text, length);
		text += length;
	}
}

bool ini_copy(const char *files, const struct strings *stripped, const char *directory, struct buffer *all_text,
	struct error *error)
{
	struct strings paths = {0};
	strings_split(&paths, files, '\n');
	bool copied = directory_make(directory, error);
	for (size_t i = 0; copied && i < paths.count; i++) {
		struct buffer original = {0};
		struct buffer copy = {0};
		char *target = xformat("%s/%04zu.ini", directory, i);
		copied = file_read(paths.items[i], LARGEST_INI_FILE, &original, error);
		ini_strip(&copy, buffer_text(&original), stripped);
		buffer_add(all_text, buffer_text(&copy));
		copied = copied && file_write(target, O_TRUNC, &copy, error);
		free(target);
		buffer_release(&copy);
		buffer_release(&original);
	}
	strings_release(&paths);
	return copied;
}
