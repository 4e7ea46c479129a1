/* Reading JSON files that may be damaged. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Jansson passes over a NUL after a number, so a number whose last digit was zeroed would read as a tenth of itself. */
static inline json_t *json_read_strictly(const char *bytes, size_t length, json_error_t *problem)
{
	size_t sound = strnlen(bytes, length);
	if (sound == length)
		return json_loadb(bytes, length, JSON_REJECT_DUPLICATES, problem);
	problem->line = 1;
	for (size_t i = 0; i < sound; i++)
		problem->line += bytes[i] == '\n';
	snprintf(problem->text, sizeof problem->text, "It has a NUL byte");
	return NULL;
}

/* A parsed value takes up to 80 times its text, so the size of a file alone would not bound the memory. */
static inline size_t json_count_values(const char *bytes, size_t length)
{
	size_t count = 1;
	bool in_string = false;
	for (size_t i = 0; i < length; i++) {
		char byte = bytes[i];
		in_string ^= byte == '"';
		i += in_string && byte == '\\';
		count += !in_string && (byte == ',' || byte == '[' || byte == '{');
	}
	return count;
}

/* NULL unless the member is a string. */
static inline const char *json_text_at(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

/* The index of the member among the names, or their count. */
static inline unsigned json_choice_at(const json_t *object, const char *key, const char *const *names, unsigned count)
{
	const char *name = json_text_at(object, key);
	unsigned at = 0;
	while (at < count && !(name && strcmp(name, names[at]) == 0))
		at++;
	return at;
}

#endif
