#include "discover/sizes.h"

#include <math.h>

#include "model/formula.h"
#include "process/message.h"

static bool parse_size(struct expression *size, const json_t *described, struct error *error)
{
	struct strings parameters = {0};
	message_strings(described, "parameters", &parameters);
	char *text = message_string(described, "size");
	struct expression_scope scope = {(const char *const *)parameters.items, parameters.count, .has_paths = true};
	bool parsed = expression_parse(size, text ? text : "", &scope, error);
	free(text);
	strings_release(&parameters);
	return parsed;
}

json_t *sizes_paths(const json_t *question)
{
	struct expression size;
	struct error error = {0};
	json_t *paths = json_array();
	bool parsed = parse_size(&size, question, &error);
	for (size_t i = 0; parsed && i < size.inputs.count; i++)
		json_array_append_new(paths, message_encode_all(&size.inputs.items[i].path));
	expression_release(&size);
	error_release(&error);
	return message_new("paths", json_pack("{so}", "paths", paths));
}

/* Takes the problem. `input` is NULL to blame the whole expression. */
static bool blame(const struct expression *expression, const struct expression_input *input,
	const struct bench_case *bench_case, char *problem, struct error *error)
{
	const char *data_set =
		bench_case->data_set ? bench_case->id + strlen(bench_case->benchmark->name) + strlen("@") : "";
	char *sentence = xformat("In the data set \"%s\", %s", data_set, problem);
	expression_blame(
		expression, input ? input->start : 0, input ? input->end : strlen(expression->text), sentence, error);
	free(sentence);
	free(problem);
	return false;
}

/* `found` has, for each input, its `value` or the `problem` with its path. */
static bool size_case(
	struct bench_case *bench_case, const struct expression *size, const json_t *found, struct error *error)
{
	double *values = xcalloc(size->inputs.count + 1, sizeof *values);
	for (size_t i = 0; i < size->inputs.count; i++) {
		char *problem = message_string(json_array_get(found, i), "problem");
		if (problem)
			blame(size, &size->inputs.items[i], bench_case, problem, error);
		values[i] = json_number_value(json_object_get(json_array_get(found, i), "value"));
	}
	bench_case->size = (double)wide_value(expression_evaluate(size, values));
	free(values);
	if (!isfinite(bench_case->size))
		return blame(size, NULL, bench_case, xstrdup("it is not a finite number."), error);
	if (bench_case->size < 0)
		return blame(
			size, NULL, bench_case, xformat("it is %g. It must be 0 or more.", bench_case->size), error);
	return !error->message;
}

static bool find_base(struct benchmark *benchmark, struct error *error)
{
	struct complexity *complexity = benchmark->complexity;
	complexity->base = complexity->largest = benchmark->cases.items[0];
	for (size_t i = 1; i < benchmark->cases.count; i++) {
		struct bench_case *bench_case = benchmark->cases.items[i];
		if (bench_case->size < complexity->base->size)
			complexity->base = bench_case;
		if (bench_case->size > complexity->largest->size)
			complexity->largest = bench_case;
	}
	return complexity->base != complexity->largest ||
		error_set(error, "It needs at least two data sets of different sizes, but the only size is %.15g.",
			complexity->base->size);
}

static bool size_cases(struct benchmark *benchmark, const json_t *message, struct error *error)
{
	struct expression size;
	const json_t *sizes = json_object_get(message, "sizes");
	bool sized = parse_size(&size, json_object_get(message, "complexity"), error);
	for (size_t i = 0; sized && i < benchmark->cases.count; i++)
		sized = size_case(benchmark->cases.items[i], &size, json_array_get(sizes, i), error);
	expression_release(&size);
	return sized && find_base(benchmark, error);
}

static void check_formula(const struct benchmark *benchmark, struct error *error)
{
	const struct expression *formula = &benchmark->complexity->formula;
	for (size_t i = 0; !error->message && i < benchmark->cases.count; i++) {
		const struct bench_case *bench_case = benchmark->cases.items[i];
		if (formula_is_positive(formula, bench_case->size))
			continue;
		struct wide value = formula_at(formula, bench_case->size);
		const char *outcome = !wide_is_defined(value) ? "cannot be computed"
			: value.fraction < 0		      ? "is below 0"
							      : "is 0";
		blame(formula, NULL, bench_case,
			xformat("n is %.15g and the formula %s. It must be above 0 at every size.", bench_case->size,
				outcome),
			error);
	}
}

static void add_problem(struct strings *problems, const char *argument, struct error *error)
{
	if (error->message)
		strings_take(problems, xformat("#[Complexity] %s: %s", argument, error->message));
	error_release(error);
}

void sizes_read(struct benchmark *benchmark, const json_t *message, struct strings *problems)
{
	const json_t *described = json_object_get(message, "complexity");
	if (!json_is_object(described))
		return;
	struct error of_formula = {0};
	struct error of_size = {0};
	char *formula = message_string(described, "formula");
	benchmark->complexity = xcalloc(1, sizeof *benchmark->complexity);
	benchmark->complexity->is_preset = json_is_true(json_object_get(described, "isPreset"));
	bool parsed = formula_parse(&benchmark->complexity->formula, formula ? formula : "", &of_formula);
	if (size_cases(benchmark, message, &of_size) && parsed)
		check_formula(benchmark, &of_formula);
	add_problem(problems, "formula", &of_formula);
	add_problem(problems, "size", &of_size);
	free(formula);
}
