#include "revision/missing_symbol.h"

#include <ctype.h>

#include "base/text.h"

#define THROWN "Threw Error: "

/* The first line of a failure, before and after the symbol. PHP 8.2 to 8.5 word them alike. */
static const struct {
	const char *before;
	const char *after;
} wordings[] = {
	{THROWN "Class \"", "\" not found"},
	{THROWN "Interface \"", "\" not found"},
	{THROWN "Trait \"", "\" not found"},
	{"Fatal error: Trait \"", "\" not found"},
	{THROWN "Call to undefined function ", "()"},
	{THROWN "Call to undefined method ", "()"},
	{THROWN "Undefined constant \"", "\""},
	{THROWN "Undefined constant ", ""},
	{"Threw ReflectionException: Class \"", "\" does not exist"},
	{"Threw ReflectionException: Function ", "() does not exist"},
	{"Threw ReflectionException: Method ", "() does not exist"},
};

static bool is_part_of_name(char byte)
{
	return isalnum((unsigned char)byte) || byte == '_' || byte & 0x80;
}

static char *name_in(const char *line)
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
		if (start < end && !memchr(rest, ' ', (size_t)(end - rest)))
			return xformat("%.*s", (int)(end - start), start);
	}
	return NULL;
}

bool missing_symbol_parse(struct missing_symbol *symbol, const char *failure)
{
	const char *rest = strchrnul(failure, '\n');
	char *line = xformat("%.*s", (int)(rest - failure), failure);
	*symbol = (struct missing_symbol){.name = name_in(line)};
	free(line);
	if (symbol->name && text_starts_with(rest, "\nat ")) {
		const char *place = rest + strlen("\nat ");
		const char *colon = memrchr(place, ':', strcspn(place, "\n"));
		symbol->file = colon ? xformat("%.*s", (int)(colon - place), place) : NULL;
	}
	return symbol->name;
}

bool missing_symbol_is_named(const struct missing_symbol *symbol, const char *source)
{
	for (const char *at = source; (at = strstr(at, symbol->name)); at++)
		if ((at == source || !is_part_of_name(at[-1])) && !is_part_of_name(at[strlen(symbol->name)]))
			return true;
	return false;
}

void missing_symbol_release(struct missing_symbol *symbol)
{
	free(symbol->name);
	free(symbol->file);
	*symbol = (struct missing_symbol){0};
}
