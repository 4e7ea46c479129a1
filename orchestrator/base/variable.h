#ifndef BASE_VARIABLE_H
#define BASE_VARIABLE_H

#include <stdlib.h>

/* The value of an environment variable, or NULL if it is empty or not set, or the name is NULL. */
static inline const char *variable_value(const char *name)
{
	const char *value = name ? getenv(name) : NULL;
	return value && *value ? value : NULL;
}

#endif
