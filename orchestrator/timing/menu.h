/* The benchmarks, numbered, and what a line that is typed chooses of them. */
#ifndef TIMING_MENU_H
#define TIMING_MENU_H

#include "base/buffer.h"
#include "base/error.h"
#include "model/suite.h"

/* It borrows the cases. */
struct menu {
	struct cases *items; /* those of one benchmark each */
	size_t count;
};

void menu_init(struct menu *menu, const struct cases *cases);
void menu_release(struct menu *menu);

/* The benchmarks under their groups, each with its parameters' values, and how to choose. */
void menu_write(const struct menu *menu, struct buffer *out, size_t columns);

/*
 * The text has numbers, ranges, parts of names and *, and after any of them name=value,value. The choice is replaced
 * only on success, and is then not empty.
 */
bool menu_choose(const struct menu *menu, const char *text, struct cases *choice, struct error *error);

/* Whether the word is a number, or two with a hyphen between them. */
bool menu_read_range(const char *word, unsigned long *first, unsigned long *last);

#endif
