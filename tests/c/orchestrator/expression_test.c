#include <math.h>

#include "../check.h"
#include "base/buffer.h"
#include "model/formula.h"

static const struct expression_scope SIZE_SCOPE = {(const char *[]){"rows", "log"}, 2, true};

static long double value_at(const char *text, double size)
{
	struct expression formula;
	struct error error = {0};
	long double value = CHECK(formula_parse(&formula, text, &error)) ? wide_value(formula_at(&formula, size)) : NAN;
	expression_release(&formula);
	error_release(&error);
	return value;
}

static long double growth(const char *text, double from, double to)
{
	struct expression formula;
	struct error error = {0};
	CHECK(formula_parse(&formula, text, &error) && formula_is_positive(&formula, from));
	long double factor = wide_value(formula_growth(&formula, from, to));
	expression_release(&formula);
	return factor;
}

static bool near(long double actual, long double expected)
{
	return fabsl(actual - expected) <= 1e-6L * fabsl(expected);
}

static void test_values(void)
{
	CHECK(value_at("1 + 2 * n", 3) == 7 && value_at("(1 + 2) * n", 3) == 9);
	CHECK(value_at("n - 2 - 1", 3) == 0 && value_at("n / 4 / 2", 16) == 2);
	CHECK(value_at("2^n^2", 3) == 512 && value_at("-n^2", 3) == -9 && value_at("2^-n", 2) == 0.25);
	CHECK(value_at("(-2)^n", 3) == -8 && value_at("n^0", 0) == 1 && value_at("\t1.5e2\n", 0) == 150);
	CHECK(value_at("log(n)", 1) == 0 && value_at("sqrt(n)", 81) == 9 && value_at("factorial(n)", 0) == 1);
	CHECK(near(value_at("log(exp(n))", 7), 7) && near(value_at("factorial(n)", 10), 3628800));
	const char *undefined[] = {"1/n", "log(n)", "sqrt(n-1)", "factorial(n-0.5)", "n^-1", "(1/n)^0", "1^(1/n)",
		"0*(1/n)", "1/(1/n)", "1+1/n", "exp(1/n)", "factorial(1/n)", "2^2^2^2^2^2^2"};
	for (size_t i = 0; i < COUNT_OF(undefined); i++)
		CHECK(isnan(value_at(undefined[i], 0)));
}

static void test_large_sizes_keep_their_ratio(void)
{
	uint64_t seed = 1;
	for (int round = 0; round < 300; round++) {
		double size = 2 + random_below(&seed, 1U << random_below(&seed, 31));
		CHECK(near(growth("2^n", size, size + 3), 8));
		CHECK(near(growth("2^n + 2^n / 2 - 1/n^n", size + 60, size + 61), 2));
		CHECK(near(growth("exp(n)", size, size + 1), M_El));
		CHECK(near(growth("factorial(n)", size, size + 2), (size + 1) * (size + 2)));
		CHECK(near(growth("log(2^n)", size, 5 * size), 5));
		CHECK(near(growth("sqrt(4^n) * n", size, size + 1), 2 * (size + 1) / size));
	}
	CHECK(isinf(growth("2^n", 10, 9e18)) && growth("1 / 2^n", 10, 9e18) == 0);
}

/* Writes a random sum of products, and returns what C makes of the same. */
static long double generate(struct buffer *text, uint64_t *seed, int depth, double size)
{
	long double sum = 0;
	for (uint32_t terms = 1 + random_below(seed, 3), i = 0; i < terms; i++) {
		bool subtracts = random_below(seed, 2);
		buffer_add(text, subtracts ? " - " : i ? "+" : "");
		long double product = 1 + random_below(seed, 9);
		buffer_printf(text, "%.0Lf", product);
		if (random_below(seed, 2)) {
			buffer_add(text, "/n ^ 2");
			product /= size * size;
		}
		if (depth && random_below(seed, 2)) {
			buffer_add(text, " * (");
			product *= generate(text, seed, depth - 1, size);
			buffer_add(text, ")");
		}
		sum += subtracts ? -product : product;
	}
	return sum;
}

static void test_arithmetic_agrees_with_c(void)
{
	uint64_t seed = 2;
	for (int round = 0; round < 1000; round++) {
		struct buffer text = {0};
		double size = 1 + random_below(&seed, 50);
		long double expected = generate(&text, &seed, 2, size);
		CHECK(value_at(text.bytes, size) == expected);
		buffer_release(&text);
	}
}

static void test_paths(void)
{
	struct expression size;
	struct error error = {0};
	CHECK(expression_parse(&size, "rows[0].a ['b\\' \\n'][\"\"] * log(log)", &SIZE_SCOPE, &error));
	const char *keys[] = {"rows", "0", "a", "b' \\n", ""};
	if (CHECK(size.inputs.count == 2 && size.inputs.items[0].path.count == COUNT_OF(keys))) {
		for (size_t i = 0; i < COUNT_OF(keys); i++)
			CHECK_TEXT(size.inputs.items[0].path.items[i], keys[i]);
		CHECK(near(wide_value(expression_evaluate(&size, (double[]){3, M_E})), 3));
	}
	expression_release(&size);
}

static void check_mistake(const char *text, const char *problem, const char *carets)
{
	struct expression size;
	struct error error = {0};
	char *expected = xformat("%s\n  %s\n  %s", problem, text, carets);
	CHECK(!expression_parse(&size, text, &SIZE_SCOPE, &error));
	CHECK_TEXT(error.message, expected);
	free(expected);
	expression_release(&size);
	error_release(&error);
}

static void test_mistakes(void)
{
	check_mistake("", "Unexpected end. Expected a number, a name or \"(\".", "^");
	check_mistake("(rows", "Unexpected end. Expected an operator or \")\".", "     ^");
	check_mistake("2 rows", "Unexpected \"rows\". Expected an operator.", "  ^^^^");
	check_mistake("rows(2)", "Unexpected \"(\". Expected an operator.", "    ^");
	check_mistake("sqrt rows", "Unexpected \"rows\". Expected \"(\".", "     ^^^^");
	check_mistake("1 + row", "Unknown variable \"row\". Did you mean \"rows\"?", "    ^^^");
	check_mistake("rows['é'] * größe", "Unknown variable \"größe\". The variables are \"rows\", \"log\".",
		"            ^^^^^");
	check_mistake("floor(1)",
		"Unknown function \"floor\". The functions are \"log\", \"sqrt\", \"exp\", \"factorial\".", "^^^^^");
	check_mistake("$rows", "Write a variable without \"$\".", "^");
	check_mistake("rows.0", "Unexpected \"0\". Expected the name of a key.", "     ^");
	check_mistake("rows[1.5]", "Unexpected \"1.5\". Expected a whole number or a quoted string.", "     ^^^");
	check_mistake("rows['a\\']", "The string is not closed.", "     ^");
	check_mistake("1e999", "The number is too large.", "^^^^^");
}

static bool parses_repeated(const char *before, const char *after, size_t times)
{
	struct buffer text = {0};
	for (size_t i = 0; i <= 2 * times; i++)
		buffer_add(&text, i < times ? before : i == times ? "n" : after);
	struct expression formula;
	struct error error = {0};
	bool parsed = formula_parse(&formula, text.bytes, &error);
	CHECK(parsed || strstr(error.message, "than the limit"));
	expression_release(&formula);
	error_release(&error);
	buffer_release(&text);
	return parsed;
}

static void test_limits(void)
{
	const char *nestings[][2] = {{"(", ")"}, {"-", ""}, {"1^", ""}, {"log(", ")"}};
	for (size_t i = 0; i < COUNT_OF(nestings); i++) {
		CHECK(parses_repeated(nestings[i][0], nestings[i][1], EXPRESSION_MOST_LEVELS));
		CHECK(!parses_repeated(nestings[i][0], nestings[i][1], EXPRESSION_MOST_LEVELS + 1));
	}
	CHECK(parses_repeated("1+", "", 499) && !parses_repeated("1+", "", 500));
}

static void test_any_text_is_evaluated_or_blamed(void)
{
	const char *pieces[] = {"rows", "log", "factorial(", "(", ")", "[", "]", "'", "\\", ".", "0", "9e300", "^", "-",
		"*", "/", " ", "\n", "\x80", "\033"};
	uint64_t seed = 3;
	unsigned evaluated = 0;
	for (int round = 0; round < 20000; round++) {
		struct buffer text = {0};
		for (uint32_t count = random_below(&seed, 8); count > 0; count--)
			buffer_add(&text, pieces[random_below(&seed, COUNT_OF(pieces))]);
		struct expression size;
		struct error error = {0};
		if (expression_parse(&size, buffer_text(&text), &SIZE_SCOPE, &error)) {
			CHECK(!isinf(expression_evaluate(&size, (double[8]){1e300, 2}).fraction));
			evaluated++;
		} else {
			const char *line = strchr(error.message, '\n');
			CHECK(line && strchr(line + 1, '\n') == strrchr(line, '\n') && !strchr(error.message, '\033'));
			CHECK(error.message[strlen(error.message) - 1] == '^');
		}
		expression_release(&size);
		error_release(&error);
		buffer_release(&text);
	}
	CHECK(evaluated > 100);
}

int main(void)
{
	test_values();
	test_large_sizes_keep_their_ratio();
	test_arithmetic_agrees_with_c();
	test_paths();
	test_mistakes();
	test_limits();
	test_any_text_is_evaluated_or_blamed();
	return check_finish("expression");
}
