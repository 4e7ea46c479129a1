#include "base/error.h"

void error_note(struct error *error, const char *format, ...)
{
	if (error->message)
		return;
	va_list arguments;
	va_start(arguments, format);
	error->message = xvformat(format, arguments);
	va_end(arguments);
}

void error_release(struct error *error)
{
	free(error->message);
	error->message = NULL;
}
