#include "model/expression.h"

#include <ctype.h>

#include "base/text.h"

struct wide expression_evaluate(const struct expression *expression, const double *values)
{
	struct wide *stack = xcalloc(expression->steps.count, sizeof *stack);
	size_t height = 0;
	for (size_t i = 0; i < expression->steps.count; i++) {
		const struct expression_step *step = &expression->steps.items[i];
		if (step->binary) {
			height--;
			stack[height - 1] = step->binary(stack[height - 1], stack[height]);
		} else if (step->unary) {
			stack[height - 1] = step->unary(stack[height - 1]);
		} else {
			stack[height++] = wide_from(step->takes_input ? *values++ : step->number);
		}
	}
	struct wide result = stack[0];
	free(stack);
	return result;
}

/* Returns the columns that the line then takes. */
static size_t show(struct buffer *line, const char *text, size_t start, size_t end)
{
	char *piece = xformat("%.*s", (int)(end - start), text + start);
	for (char *byte = piece; *byte; byte++)
		if (isspace((unsigned char)*byte))
			*byte = ' ';
	text_escape(line, piece, end - start, TEXT_LINE);
	free(piece);
	return text_width(buffer_text(line));
}

bool expression_blame(
	const struct expression *expression, size_t start, size_t end, const char *problem, struct error *error)
{
	struct buffer line = {0};
	struct buffer carets = {0};
	size_t before = show(&line, expression->text, 0, start);
	size_t width = show(&line, expression->text, start, end) - before;
	show(&line, expression->text, end, strlen(expression->text));
	buffer_repeat(&carets, ' ', before);
	buffer_repeat(&carets, '^', width ? width : 1);
	char *sentence = text_escaped(problem, TEXT_LINE);
	error_note(error, "%s\n  %s\n  %s", sentence, buffer_text(&line), carets.bytes);
	free(sentence);
	buffer_release(&carets);
	buffer_release(&line);
	return false;
}

void expression_release(struct expression *expression)
{
	for (size_t i = 0; i < expression->inputs.count; i++)
		strings_release(&expression->inputs.items[i].path);
	free(expression->inputs.items);
	free(expression->steps.items);
	free(expression->text);
	*expression = (struct expression){0};
}
