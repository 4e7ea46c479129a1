/* A list that owns its strings. All zero is an empty one. */
#ifndef BASE_STRINGS_H
#define BASE_STRINGS_H

#include <stdbool.h>

#include "base/memory.h"

struct strings {
	char **items; /* followed by NULL unless empty, so it can be an argv */
	size_t count;
};

void strings_take(struct strings *strings, char *text);
void strings_add(struct strings *strings, const char *text);
void strings_add_all(struct strings *strings, const char *const *texts, size_t count);
void strings_extend(struct strings *strings, const struct strings *more);

/* Adds the pieces between separators, without the empty ones. */
void strings_split(struct strings *strings, const char *text, char separator);

bool strings_contain(const struct strings *strings, const char *text);
void strings_sort(struct strings *strings);

/* The caller frees the result. */
char *strings_join(const struct strings *strings, const char *separator);

void strings_release(struct strings *strings);

#endif
