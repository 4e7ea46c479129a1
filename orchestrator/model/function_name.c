#include "model/function_name.h"

#include "base/memory.h"

bool function_is_anonymous(const struct profiled_function *function)
{
	return function->kind == FUNCTION_CLOSURE || function->kind == FUNCTION_FILE ||
		(function->kind == FUNCTION_NAMED && strstr(function->name, "@anonymous"));
}

char *function_place(const struct profiled_function *function)
{
	if (!function->file)
		return xstrdup("");
	if (!function->line || function->kind == FUNCTION_FILE)
		return xstrdup(function->file);
	return xformat("%s:%d", function->file, function->line);
}

char *function_display_name(const struct profiled_function *function)
{
	if (!function->file || !function_is_anonymous(function))
		return xstrdup(function->name);
	char *place = function_place(function);
	char *name = xformat("%s %s", function->name, place);
	free(place);
	return name;
}
