#include "model/formula.h"

bool formula_parse(struct expression *formula, const char *text, struct error *error)
{
	return expression_parse(formula, text, &(struct expression_scope){(const char *[]){"n"}, 1, false}, error);
}

struct wide formula_at(const struct expression *formula, double size)
{
	double *values = xcalloc(formula->inputs.count + 1, sizeof *values);
	for (size_t i = 0; i < formula->inputs.count; i++)
		values[i] = size;
	struct wide result = expression_evaluate(formula, values);
	free(values);
	return result;
}

bool formula_is_positive(const struct expression *formula, double size)
{
	return formula_at(formula, size).fraction > 0;
}

struct wide formula_growth(const struct expression *formula, double from, double to)
{
	return wide_divide(formula_at(formula, to), formula_at(formula, from));
}
