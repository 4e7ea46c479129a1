#include "revision/missing_symbol.h"

#include <ctype.h>

#include "base/text.h"

#define THROWN "Threw Error: "

/* The first line of a failure, before and after the symbol. PHP 8.2 to 8.5 word them alike. */
static const struct {
	const char *before;
	const char *after;
	bool is_class;
} wordings[] = {
	{THROWN "Class \"", "\" not found", true},
	{THROWN "Interface \"", "\" not found", true},
	{THROWN "Trait \"", "\" not found", true},
	{"Fatal error: Trait \"", "\" not found", true},
	{THROWN "Call to undefined function ", "()", false},
	{THROWN "Call to undefined method ", "()", false},
	{THROWN "Undefined constant \"", "\"", false},
	{THROWN "Undefined constant ", "", false},
	{"Threw ReflectionException: Class \"", "\" does not exist", true},
	{"Threw ReflectionException: Function ", "() does not exist", false},
	{"Threw ReflectionException: Method ", "() does not exist", false},
};

static bool is_part_of_name(char byte)
{
	return isalnum((unsigned char)byte) || byte == '_' || byte & 0x80;
}

static char *name_in(const char *line, bool *is_class)
{
	for (size_t i = 0; i < COUNT_OF(wordings); i++) {
		if (!text_starts_with(line, wordings[i].before))
			continue;
		const char *rest = line + strlen(wordings[i].before);
		if (!text_ends_with(rest, wordings[i].after))
			continue;
		const char *end = rest + strlen(rest) - strlen(wordings[i].after);
		const char *start = end;
		while (start > rest && is_part_of_name(start[-1]))
			start--;
		*is_class = wordings[i].is_class;
		if (start < end && !memchr(rest, ' ', (size_t)(end - rest)))
			return xformat("%.*s", (int)(end - start), start);
	}
	return NULL;
}

static char *required_file_in(const char *line)
{
	const char *end = text_starts_with(line, THROWN "Failed opening required '") ? strstr(line, ".php' (") : NULL;
	const char *start = end;
	while (start && is_part_of_name(start[-1]))
		start--;
	return start != end ? xformat("%.*s", (int)(end - start), start) : NULL;
}

bool missing_symbol_parse(struct missing_symbol *symbol, const char *failure)
{
	const char *rest = strchrnul(failure, '\n');
	char *line = xformat("%.*s", (int)(rest - failure), failure);
	*symbol = (struct missing_symbol){.name = required_file_in(line)};
	symbol->is_file = symbol->name;
	if (!symbol->is_file)
		symbol->name = name_in(line, &symbol->is_class);
	free(line);
	if (symbol->name && text_starts_with(rest, "\nat ")) {
		const char *place = rest + strlen("\nat ");
		const char *colon = memrchr(place, ':', strcspn(place, "\n"));
		symbol->file = colon ? xformat("%.*s", (int)(colon - place), place) : NULL;
	}
	return symbol->name;
}

bool missing_symbol_is_named(const struct missing_symbol *symbol, const char *source, const char *next)
{
	for (const char *at = source; (at = strstr(at, symbol->name)); at++)
		if ((at == source || !is_part_of_name(at[-1])) && !is_part_of_name(at[strlen(symbol->name)]) &&
			text_starts_with(at + strlen(symbol->name), next))
			return true;
	return false;
}

void missing_symbol_release(struct missing_symbol *symbol)
{
	free(symbol->name);
	free(symbol->file);
	*symbol = (struct missing_symbol){0};
}
