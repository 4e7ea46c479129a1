/* A formula that parses has a value or none, and keeps it when its steps are printed and parsed again. */
#include <math.h>

#include "base/text.h"
#include "fuzz.h"
#include "model/formula.h"

static const char *spelling_of(const struct expression_step *step)
{
	static const struct {
		struct expression_step step;
		const char *text;
	} spellings[] = {{{.binary = wide_add}, "+"}, {{.binary = wide_subtract}, "-"},
		{{.binary = wide_multiply}, "*"}, {{.binary = wide_divide}, "/"}, {{.binary = wide_power}, "^"},
		{{.unary = wide_negate}, "-"}, {{.unary = wide_log}, "log"}, {{.unary = wide_sqrt}, "sqrt"},
		{{.unary = wide_exp}, "exp"}, {{.unary = wide_factorial}, "factorial"}};
	size_t i = 0;
	while (spellings[i].step.unary != step->unary || spellings[i].step.binary != step->binary)
		i++;
	return spellings[i].text;
}

/* Prints the operand that ends before `end`, with every parenthesis. Returns where it starts. */
static size_t print(struct buffer *out, const struct expression_step *steps, size_t end)
{
	REQUIRE(end > 0);
	const struct expression_step *step = &steps[--end];
	if (step->takes_input) {
		buffer_add(out, "n");
	} else if (!step->unary && !step->binary) {
		buffer_printf(out, "%.17g", step->number);
	} else {
		struct buffer left = {0};
		struct buffer right = {0};
		end = print(&right, steps, end);
		end = step->binary ? print(&left, steps, end) : end;
		buffer_printf(out, step->binary ? "(%s%s%s)" : "(%s%s(%s))", buffer_text(&left), spelling_of(step),
			right.bytes);
		buffer_release(&right);
		buffer_release(&left);
	}
	return end;
}

static bool is_normal(struct wide number)
{
	long double size = fabsl(number.fraction);
	return size == 0 || (size >= 0.5 && size < 1 && isfinite(number.exponent));
}

static void check_values(const struct expression *formula, const struct expression *twin)
{
	static const double sizes[] = {0, 1, 2.5, 1e6, 1e308};
	for (size_t i = 0; i < COUNT_OF(sizes); i++) {
		struct wide value = formula_at(formula, sizes[i]);
		struct wide again = formula_at(twin, sizes[i]);
		REQUIRE(wide_is_defined(value) == wide_is_defined(again));
		if (wide_is_defined(value))
			REQUIRE(is_normal(value) && value.fraction == again.fraction &&
				value.exponent == again.exponent);
		if (value.fraction > 0)
			REQUIRE(wide_value(formula_growth(formula, sizes[i], sizes[i])) == 1);
	}
}

static void check_parsed(const struct expression *formula)
{
	struct buffer printed = {0};
	struct expression twin;
	struct error error = {0};
	REQUIRE(print(&printed, formula->steps.items, formula->steps.count) == 0);
	bool parsed = formula_parse(&twin, printed.bytes, &error);
	REQUIRE(parsed || strstr(error.message, "than the limit of"));
	check_values(formula, parsed ? &twin : formula);
	error_release(&error);
	expression_release(&twin);
	buffer_release(&printed);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	char *text = fuzz_text(bytes, length);
	struct expression formula;
	struct error error = {0};
	bool parsed = formula_parse(&formula, text, &error);
	if (parsed)
		check_parsed(&formula);
	else
		REQUIRE(strchr(error.message, '^') || strlen(text) > EXPRESSION_MOST_BYTES);
	fuzz_outcome(parsed, &error);
	expression_release(&formula);
	free(text);
	return 0;
}
