#ifndef COMMANDS_PAGE_FILE_H
#define COMMANDS_PAGE_FILE_H

#include "base/error.h"

/* Whether an HTML page may take that place. `is_named` says that it comes from --output. */
bool page_file_check(const char *path, bool is_named, struct error *error);

#endif
