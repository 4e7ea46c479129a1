#include "results/saved_json.h"

#include "base/json.h"
#include "base/text.h"

json_t *saved_json_parse(const struct buffer *text, size_t most_values, struct error *error)
{
	const char *start = text_skip_byte_order_mark(buffer_text(text));
	size_t length = text->length - (size_t)(start - buffer_text(text));
	if (json_count_values(start, length) > most_values) {
		error_note(error, "has more than the limit of %zu JSON values", most_values);
		return NULL;
	}
	json_error_t problem;
	json_t *root = json_read_strictly(start, length, &problem);
	if (!root)
		error_note(error, "is cut short, damaged or not JSON in UTF-8, at line %d", problem.line);
	return root;
}
