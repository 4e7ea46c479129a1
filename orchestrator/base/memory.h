/* Allocation that cannot fail: exhausted memory ends the program. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Copies that know no bounds do not compile. */
#undef strcpy
#undef strcat
#undef sprintf
#pragma GCC poison strcpy strcat sprintf

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Each result is the caller's to free(). */
void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xrealloc(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *text) __attribute__((returns_nonnull));
char *xstrdup_or_null(const char *text);
char *xformat(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
char *xvformat(const char *format, va_list arguments) __attribute__((format(printf, 1, 0), returns_nonnull));

/* Makes room for one more item in an array that only this function has grown. */
void *array_grow(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* Appends to `list.items`, which has `list.count` items. */
#define APPEND(list, item) \
	do { \
		(list).items = array_grow((list).items, (list).count, sizeof(__typeof__(*(list).items))); \
		(list).items[(list).count] = (item); \
		(list).count++; \
	} while (0)

#endif
