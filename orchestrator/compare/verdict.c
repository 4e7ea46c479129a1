#include "compare/verdict.h"

#include "compare/complexity.h"
#include "compare/tolerance.h"

enum status verdict_of_metric(const struct bench_case *bench_case, enum metric metric)
{
	if (!metrics_have(&bench_case->expected, metric) || !metrics_have(&bench_case->measured, metric))
		return STATUS_NEW;
	int64_t expected = bench_case->expected.of[metric];
	int64_t measured = bench_case->measured.of[metric];
	/* A complexity class is only an upper bound. */
	if (bench_case->benchmark->complexity)
		return (double)(measured - expected) > bench_case->allowed[metric] ? STATUS_SLOWER : STATUS_UNCHANGED;
	/* What accept would write for this number is right under any tolerance. Rounding is slow, and moves little. */
	int64_t difference = llabs(measured - expected);
	if ((double)difference <= bench_case->allowed[metric] ||
		(difference <= expected / 1000 + 1 && metric_round(metric, measured) == expected))
		return STATUS_UNCHANGED;
	return measured > expected ? STATUS_SLOWER : STATUS_FASTER;
}

static bool has_instructions(const struct bench_case *bench_case)
{
	return metrics_have(&bench_case->measured, METRIC_INSTRUCTIONS);
}

static enum status verdict_of_case(const struct bench_case *bench_case)
{
	if (bench_case->benchmark->skip_reason)
		return STATUS_SKIPPED;
	if (bench_case->failure)
		return STATUS_NOT_MEASURED;
	if (bench_case->benchmark->complexity && !has_instructions(bench_case))
		return STATUS_SKIPPED;
	bool seen[STATUS_COUNT] = {0};
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		seen[verdict_of_metric(bench_case, metric)] = true;
	if (seen[STATUS_SLOWER] || seen[STATUS_FASTER])
		return seen[STATUS_SLOWER] ? STATUS_SLOWER : STATUS_FASTER;
	return seen[STATUS_UNCHANGED] ? STATUS_UNCHANGED : STATUS_NEW;
}

static void expect_growth(struct bench_case *bench_case, const struct bench_case *base)
{
	bench_case->expected = (struct metrics){0};
	if (!has_instructions(bench_case))
		return;
	if (has_instructions(base))
		complexity_expect(bench_case, &bench_case->benchmark->complexity->formula);
	else
		case_fail(bench_case, "It is compared with %s, which was not measured.", base->id);
}

static void add_if_ready(struct cases *ready, struct bench_case *bench_case)
{
	const struct bench_case *base = complexity_base(bench_case->benchmark);
	if (!bench_case->has_result || bench_case->is_judged || (base && !base->has_result))
		return;
	if (base)
		expect_growth(bench_case, base);
	bench_case->is_judged = true;
	APPEND(*ready, bench_case);
}

/* These cases, less those that must wait for their base, and with those that have waited for one of them. */
static struct cases find_ready(const struct cases *cases)
{
	for (size_t i = 0; i < cases->count; i++) {
		cases->items[i]->has_result = true;
		cases->items[i]->is_judged = false;
		/* If its base never comes, it must not pass. */
		cases->items[i]->status = STATUS_NOT_MEASURED;
	}
	struct cases ready = {0};
	for (size_t i = 0; i < cases->count; i++) {
		const struct benchmark *benchmark = cases->items[i]->benchmark;
		add_if_ready(&ready, cases->items[i]);
		for (size_t j = 0; cases->items[i] == complexity_base(benchmark) && j < benchmark->cases.count; j++)
			add_if_ready(&ready, benchmark->cases.items[j]);
	}
	return ready;
}

bool verdict_judge(const struct cases *cases, struct suite_process *process, struct error *error)
{
	struct cases ready = find_ready(cases);
	bool asked = tolerance_ask(&ready, process, error);
	for (size_t i = 0; i < ready.count; i++)
		ready.items[i]->status = verdict_of_case(ready.items[i]);
	cases_release(&ready);
	return asked;
}

bool verdict_fails_run(enum status status)
{
	return status == STATUS_SLOWER || status == STATUS_NOT_MEASURED;
}

bool verdict_outgrows_own_formula(const struct bench_case *bench_case)
{
	const struct complexity *complexity = bench_case->benchmark->complexity;
	return bench_case->status == STATUS_SLOWER && complexity && !complexity->is_preset;
}

bool verdict_can_be_accepted(const struct bench_case *bench_case)
{
	enum status status = bench_case->status;
	return (status == STATUS_SLOWER || status == STATUS_FASTER || status == STATUS_NEW) &&
		!verdict_outgrows_own_formula(bench_case);
}
