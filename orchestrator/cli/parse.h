#ifndef CLI_PARSE_H
#define CLI_PARSE_H

#include "base/error.h"
#include "cli/options.h"

/* `words` are those after the program's name, ended by NULL. Release the arguments whether or not this fails. */
bool arguments_parse(struct arguments *arguments, char *const *words, struct error *error);
void arguments_release(struct arguments *arguments);

/* Reads an option's value as a whole number from 1 to `most`. */
bool arguments_read_count(const char *option, const char *text, unsigned most, unsigned *count, struct error *error);

/* Reads a time like 1.5s, 200ms or 2min. A bare number is seconds. NAN if it is no time. */
double arguments_nanoseconds(const char *text);

#endif
