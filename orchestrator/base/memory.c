#include "base/memory.h"

static void *checked(void *memory)
{
	if (!memory) {
		fputs("tally: out of memory\n", stderr);
		quick_exit(2);
	}
	return memory;
}

void *xcalloc(size_t count, size_t size)
{
	return checked(calloc(count ? count : 1, size));
}

void *xrealloc(void *memory, size_t count, size_t size)
{
	return checked(reallocarray(memory, count ? count : 1, size));
}

char *xstrdup(const char *text)
{
	return checked(strdup(text));
}

char *xstrdup_or_null(const char *text)
{
	return text ? xstrdup(text) : NULL;
}

char *xvformat(const char *format, va_list arguments)
{
	char *text;
	return checked(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *xformat(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = xvformat(format, arguments);
	va_end(arguments);
	return text;
}

void *array_grow(void *items, size_t count, size_t size)
{
	/* The capacity is the power of two above the count, so it need not be stored. */
	return count & (count - 1) ? items : xrealloc(items, count ? 2 * count : 1, size);
}
