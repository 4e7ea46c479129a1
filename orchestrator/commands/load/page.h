/* The HTML page of a load test. */
#ifndef COMMANDS_LOAD_PAGE_H
#define COMMANDS_LOAD_PAGE_H

#include "process/installation.h"
#include "report/load_report.h"

/* As page_file_check(). */
bool load_page_check(const char *path, bool is_named, struct error *error);

/* Replaces the file, which must have passed that check, and makes its directory if need be. */
bool load_page_write(const char *path, const struct load_report *report, const struct installation *installation,
	struct error *error);

#endif
