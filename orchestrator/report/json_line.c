#include "report/json_line.h"

#include "report/json.h"
#include "report/terminal.h"

bool json_print_line(json_t *value, struct error *error)
{
	struct terminal terminal = terminal_open(stdout);
	struct buffer out = {0};
	json_append_compact(&out, value);
	buffer_add(&out, "\n");
	return terminal_write(&terminal, &out, error);
}
