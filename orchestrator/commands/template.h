/* The files in the package's templates/ folder. */
#ifndef COMMANDS_TEMPLATE_H
#define COMMANDS_TEMPLATE_H

#include "base/buffer.h"
#include "process/installation.h"

struct placeholder {
	const char *name; /* like "@TALLY@" */
	const char *value;
};

/* Appends the template, filled in. The placeholders end with one without a name. */
bool template_fill(struct buffer *out, const struct installation *installation, const char *name,
	const struct placeholder *placeholders, struct error *error);

#endif
