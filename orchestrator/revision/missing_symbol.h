/* Tells from a case's failure that PHP found no class, function, method or constant of some name. */
#ifndef REVISION_MISSING_SYMBOL_H
#define REVISION_MISSING_SYMBOL_H

#include <stdbool.h>

struct missing_symbol {
	char *name; /* its last part, without namespace or class */
	char *scope; /* the namespace of a class or function, which may be ""; else NULL */
	char *file; /* where it was needed, or NULL */
	bool is_class; /* or an interface, a trait or an enum */
	bool is_file; /* a "require" failed, as in an autoloader, and the name is that of the file without ".php" */
};

/* False for any other failure. Release the symbol in any case. */
bool missing_symbol_parse(struct missing_symbol *symbol, const char *failure);

/* Whether the source has the name as a word, followed by the text. */
bool missing_symbol_is_named(const struct missing_symbol *symbol, const char *source, const char *next);

/* Whether the source declares the class or the function, going by its text. False for other symbols. */
bool missing_symbol_is_declared(const struct missing_symbol *symbol, const char *source);

void missing_symbol_release(struct missing_symbol *symbol);

#endif
