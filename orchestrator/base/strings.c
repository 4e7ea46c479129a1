#include "base/strings.h"

#include "base/buffer.h"

void strings_take(struct strings *strings, char *text)
{
	if (!strings->count)
		strings->items = array_grow(strings->items, 0, sizeof(char *));
	strings->items = array_grow(strings->items, strings->count + 1, sizeof(char *));
	strings->items[strings->count++] = text;
	strings->items[strings->count] = NULL;
}

void strings_add(struct strings *strings, const char *text)
{
	strings_take(strings, xstrdup(text));
}

void strings_add_all(struct strings *strings, const char *const *texts, size_t count)
{
	for (size_t i = 0; i < count; i++)
		strings_add(strings, texts[i]);
}

void strings_split(struct strings *strings, const char *text, char separator)
{
	while (*text) {
		const char *end = strchrnul(text, separator);
		if (end > text)
			strings_take(strings, xformat("%.*s", (int)(end - text), text));
		text = *end ? end + 1 : end;
	}
}

bool strings_contain(const struct strings *strings, const char *text)
{
	for (size_t i = 0; i < strings->count; i++)
		if (strcmp(strings->items[i], text) == 0)
			return true;
	return false;
}

static int compare(const void *left, const void *right)
{
	return strcmp(*(char *const *)left, *(char *const *)right);
}

void strings_sort(struct strings *strings)
{
	if (strings->count)
		qsort(strings->items, strings->count, sizeof(char *), compare);
}

void strings_release(struct strings *strings)
{
	for (size_t i = 0; i < strings->count; i++)
		free(strings->items[i]);
	free(strings->items);
	*strings = (struct strings){0};
}

void strings_extend(struct strings *strings, const struct strings *more)
{
	strings_add_all(strings, (const char *const *)more->items, more->count);
}

char *strings_join(const struct strings *strings, const char *separator)
{
	struct buffer text = {0};
	for (size_t i = 0; i < strings->count; i++) {
		buffer_add(&text, i ? separator : "");
		buffer_add(&text, strings->items[i]);
	}
	return buffer_detach(&text);
}
