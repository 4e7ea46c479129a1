#include "revision/missing_symbol.h"

#include <ctype.h>
#include <regex.h>

#include "base/text.h"

#define THROWN "Threw Error: "

enum {
	GROUP_COUNT = 3
};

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

static void read_name(struct missing_symbol *symbol, const char *line)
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
		if (start == end || memchr(rest, ' ', (size_t)(end - rest)))
			continue;
		symbol->is_class = wordings[i].is_class;
		symbol->name = xformat("%.*s", (int)(end - start), start);
		if (symbol->is_class || (*wordings[i].after == '(' && !strstr(rest, "::")))
			symbol->scope = xformat("%.*s", start > rest ? (int)(start - rest - 1) : 0, rest);
		return;
	}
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
		read_name(symbol, line);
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

static bool matches(const char *source, const char *pattern, regmatch_t groups[static GROUP_COUNT])
{
	regex_t compiled;
	if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE))
		return false;
	bool found = regexec(&compiled, source, GROUP_COUNT, groups, 0) == 0;
	regfree(&compiled);
	return found;
}

/* A method is indented, or follows something else in its line. */
bool missing_symbol_is_declared(const struct missing_symbol *symbol, const char *source)
{
	if (!(symbol->scope || symbol->is_file) || !missing_symbol_is_named(symbol, source, ""))
		return false;
	regmatch_t groups[GROUP_COUNT];
	char *declaration = symbol->is_class || symbol->is_file
		? xformat("\\b(class|interface|trait|enum)\\s+%s(\\s*[{:]|\\s+(extends|implements)\\b)", symbol->name)
		: xformat("^(<\\?php\\s+)?function\\s+&?%s\\s*\\(", symbol->name);
	bool declares = matches(source, declaration, groups);
	free(declaration);
	if (!declares || !symbol->scope)
		return declares;
	if (!matches(source, "(^|<\\?php|;)\\s*namespace\\s+([^;{[:space:]]+)\\s*[;{]", groups))
		return !*symbol->scope;
	const regmatch_t *scope = &groups[GROUP_COUNT - 1];
	return strlen(symbol->scope) == (size_t)(scope->rm_eo - scope->rm_so) &&
		text_starts_with(source + scope->rm_so, symbol->scope);
}

void missing_symbol_release(struct missing_symbol *symbol)
{
	free(symbol->scope);
	free(symbol->name);
	free(symbol->file);
	*symbol = (struct missing_symbol){0};
}
