/* Chooses the preset that accept writes. Its header is complexity.h. */
#include "compare/complexity.h"
#include "compare/tolerance.h"
#include "compare/verdict.h"
#include "model/formula.h"

enum {
	HIGHEST_DEGREE = 64
};

struct preset {
	const char *attribute; /* NULL for none */
	char formula[16]; /* as php-lib/Attribute spells it */
	int degree;
};

static const struct preset LOWEST[] = {
	{"Constant", "1", 0},
	{"Logarithmic", "log(n)", 0},
	{"Linear", "n", 0},
	{"Linearithmic", "n * log(n)", 0},
	{"Quadratic", "n^2", 0},
};
static const struct preset EXPONENTIAL = {"Exponential", "2^n", 0};

/* After a failure, no formula bounds anything. */
struct search {
	const struct benchmark *benchmark;
	struct suite_process *process;
	struct error *error;
};

/* Judges copies of the cases, as run would with this formula. */
static bool bounds(const struct search *search, const char *text)
{
	const struct cases *cases = &search->benchmark->cases;
	struct bench_case *copies = xcalloc(cases->count, sizeof *copies);
	struct cases above = {0};
	struct expression formula;
	bool holds = formula_parse(&formula, text, search->error) && !search->error->message;
	for (size_t i = 0; holds && i < cases->count; i++)
		holds = formula_is_positive(&formula, cases->items[i]->size);
	for (size_t i = 0; holds && i < cases->count; i++) {
		copies[i] = *cases->items[i];
		complexity_expect(&copies[i], &formula);
		if (copies[i].measured.of[METRIC_INSTRUCTIONS] > copies[i].expected.of[METRIC_INSTRUCTIONS])
			APPEND(above, &copies[i]);
	}
	holds = holds && tolerance_ask(&above, search->process, search->error);
	for (size_t i = 0; holds && i < above.count; i++)
		holds = verdict_of_metric(above.items[i], METRIC_INSTRUCTIONS) == STATUS_UNCHANGED;
	expression_release(&formula);
	cases_release(&above);
	free(copies);
	return holds;
}

static struct wide growth_to_largest(const struct search *search, const char *text)
{
	const struct complexity *complexity = search->benchmark->complexity;
	struct expression formula;
	formula_parse(&formula, text, search->error);
	struct wide growth = formula_growth(&formula, complexity->base->size, complexity->largest->size);
	expression_release(&formula);
	return growth;
}

static bool outgrows_exponential(const struct search *search, const char *formula)
{
	struct wide ratio =
		wide_divide(growth_to_largest(search, formula), growth_to_largest(search, EXPONENTIAL.formula));
	/* A tie, as of n^2 and 2^n from 2 to 4, must not hang on rounding. */
	return wide_value(ratio) > 1 + 1e-12L;
}

static struct preset lowest_before_exponential(const struct search *search)
{
	for (size_t i = 0; i < COUNT_OF(LOWEST); i++)
		if (bounds(search, LOWEST[i].formula))
			return LOWEST[i];
	/* Some degree bounds nearly anything at a few sizes. One that allows more than 2^n does says nothing. */
	for (struct preset preset = {"Polynomial", "", 3}; preset.degree <= HIGHEST_DEGREE; preset.degree++) {
		snprintf(preset.formula, sizeof preset.formula, "n^%d", preset.degree);
		if (outgrows_exponential(search, preset.formula))
			break;
		if (bounds(search, preset.formula))
			return preset;
	}
	return (struct preset){0};
}

/* `fallback` is a formula that is known to bound the cases, or NULL. */
static struct preset lowest_preset(const struct search *search, const char *fallback)
{
	struct preset preset = lowest_before_exponential(search);
	const char *best = preset.attribute ? preset.formula : fallback;
	if ((!best || outgrows_exponential(search, best)) && bounds(search, EXPONENTIAL.formula))
		return EXPONENTIAL;
	return preset;
}

static bool require_instructions(const struct benchmark *benchmark, struct error *error)
{
	for (size_t i = 0; i < benchmark->cases.count; i++)
		if (!metrics_have(&benchmark->cases.items[i]->measured, METRIC_INSTRUCTIONS))
			return error_set(error,
				"%s: Accepting a complexity class needs the instructions of every data set, and "
				"the selected results have none for %s.",
				benchmark->name, benchmark->cases.items[i]->id);
	return true;
}

/* #[Polynomial(degree: 1)] is as low as #[Linear]. */
static bool is_same_formula(const char *written, const struct preset *preset)
{
	return strcmp(strcmp(written, "n^1") == 0 ? "n" : written, preset->formula) == 0;
}

bool complexity_propose(const struct benchmark *benchmark, struct suite_process *process,
	struct complexity_change *change, struct error *error)
{
	const struct complexity *complexity = benchmark->complexity;
	*change = (struct complexity_change){.status = STATUS_UNCHANGED};
	if (!complexity || !complexity->is_preset || complexity->base->status == STATUS_SKIPPED)
		return true;
	if (!require_instructions(benchmark, error))
		return false;
	struct search search = {benchmark, process, error};
	const char *written = complexity->formula.text;
	bool holds = bounds(&search, written);
	struct preset preset = lowest_preset(&search, holds ? written : NULL);
	if (!holds && !preset.attribute)
		return error_set(error,
			"%s: No preset bounds the growth of its instructions. Check the sizes of its data sets, or "
			"write a formula with #[Complexity].",
			benchmark->name);
	if (!error->message && preset.attribute && !is_same_formula(written, &preset))
		*change = (struct complexity_change){holds ? STATUS_FASTER : STATUS_SLOWER, xformat("O(%s)", written),
			xformat("O(%s)", preset.formula), preset.attribute, preset.degree};
	return !error->message;
}

void complexity_change_release(struct complexity_change *change)
{
	free(change->from);
	free(change->to);
	*change = (struct complexity_change){.status = STATUS_UNCHANGED};
}
