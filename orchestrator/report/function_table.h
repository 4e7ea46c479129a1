/* Functions with their numbers, laid out to fit a terminal. */
#ifndef REPORT_FUNCTION_TABLE_H
#define REPORT_FUNCTION_TABLE_H

#include "model/call_profile.h"
#include "model/metrics.h"
#include "report/terminal.h"

enum {
	NUMBER_COLUMNS = 4
};

struct function_row {
	const struct profiled_function *function; /* NULL in the row of the titles */
	struct number_text numbers[NUMBER_COLUMNS];
	enum tone tones[NUMBER_COLUMNS];
};

struct function_table {
	struct function_row *items;
	size_t count;
};

/* Where the terminal is too narrow, directories go first, then namespaces. A pipe or a file gets everything. */
void function_table_render(const struct terminal *terminal, struct buffer *out, const struct function_table *table);

#endif
