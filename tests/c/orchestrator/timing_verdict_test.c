/* Verdicts on made-up times: how often they are wrong, and that ratio, interval, p and status agree. */
#include "../check.h"

#include <math.h>

#include "compare/timing_verdict.h"

enum {
	PROCESSES = 10,
	ROUNDS_EACH = 4,
	TRIALS = 400,
	MANY_CASES = 50
};

struct shape {
	double time;
	double luck; /* of a process: the most that it adds, as a fraction */
	unsigned processes;
	double reference;
};

static uint64_t seed = 7;

static double noise(double most)
{
	return 1 + most * random_below(&seed, 1000) / 1000;
}

static struct timing *make(struct timings *all, struct shape shape)
{
	struct timing *timing = xcalloc(1, sizeof *timing);
	*timing = (struct timing){.resolution = 2, .reference = shape.reference};
	for (unsigned process = 0; process < shape.processes; process++) {
		double luck = noise(shape.luck);
		for (int i = 0; i < ROUNDS_EACH; i++)
			APPEND(timing->samples, ((struct sample){shape.time * luck * noise(0.01), .process = process}));
	}
	APPEND(*all, timing);
	return timing;
}

static void check_agreement(const struct timing_comparisons *comparisons, const struct timing_comparison *item)
{
	bool is_significant = item->p < comparisons->alpha;
	bool is_verdict = item->status == STATUS_SLOWER || item->status == STATUS_FASTER;
	if (item->has_ratio)
		CHECK(item->low > 0 && item->low <= item->ratio && item->ratio <= item->high && isfinite(item->high) &&
			is_significant == (item->low > 1 || item->high < 1) &&
			is_verdict == (is_significant && fabs(item->ratio - 1) > comparisons->threshold));
}

/* How many of that many cases in one run get the status. */
static size_t count(enum status status, size_t cases, enum comparison_kind kind, struct shape was, struct shape now)
{
	struct timing_comparisons comparisons = {.alpha = 0.05, .threshold = 0.02};
	struct timing_judge judge = {.comparisons = &comparisons};
	struct timings all = {0};
	struct round_ends ends = {0};
	for (size_t i = 1; i <= now.processes; i++)
		APPEND(ends, i * ROUNDS_EACH);
	for (size_t i = 0; i < cases; i++) {
		const struct timing *before = make(&all, was), *after = make(&all, now);
		timing_judge_add(&judge, before, after,
			kind == COMPARED_WITH_SAVED ? evidence_of_runs(before, after)
						    : evidence_of_rounds(before, after, &ends));
	}
	timing_judge_conclude(&judge);
	size_t found = 0;
	for (size_t i = 0; i < cases; i++) {
		check_agreement(&comparisons, &comparisons.items[i]);
		found += comparisons.items[i].status == status;
	}
	CHECK(status != STATUS_SKIPPED || judge.undecided == found);
	free(ends.items);
	timings_release(&all);
	timing_comparisons_release(&comparisons);
	return found;
}

static struct shape usual(double time)
{
	return (struct shape){time, 0.03, PROCESSES, 100};
}

static void test_rounds(void)
{
	/* A test on single samples would call most of these a change. */
	struct shape lucky = {1000, 0.5, PROCESSES, 0};
	size_t unchanged = 0, clean_runs = 0;
	for (int i = 0; i < TRIALS; i++)
		unchanged += count(STATUS_UNCHANGED, 1, COMPARED_AGAINST, lucky, lucky);
	for (int i = 0; i < TRIALS / 10; i++)
		clean_runs += count(STATUS_UNCHANGED, MANY_CASES, COMPARED_AGAINST, lucky, lucky) == MANY_CASES;
	CHECK(unchanged >= TRIALS * 0.92);
	CHECK(clean_runs >= TRIALS / 10 * 0.85);

	CHECK(count(STATUS_SLOWER, MANY_CASES, COMPARED_AGAINST, usual(1000), usual(1100)) == MANY_CASES);
	CHECK(count(STATUS_FASTER, 1, COMPARED_AGAINST, usual(1100), usual(1000)) == 1);
	struct shape exact = {1000, 0, PROCESSES, 0}, slightly_more = {1012, 0, PROCESSES, 0};
	CHECK(count(STATUS_UNCHANGED, 1, COMPARED_AGAINST, exact, slightly_more) == 1);
}

static void test_zero(enum comparison_kind kind)
{
	CHECK(count(STATUS_UNCHANGED, 1, kind, usual(0), usual(0)) == 1);
	CHECK(count(STATUS_UNCHANGED, 1, kind, usual(0.1), usual(1.5)) == 1);
	CHECK(count(STATUS_SLOWER, 1, kind, usual(0), usual(50)) == 1);
	CHECK(count(STATUS_FASTER, 1, kind, usual(50), usual(0)) == 1);
}

static void test_saved_runs(void)
{
	struct shape on_slower_machine = {1300, 0.03, PROCESSES, 130}, worse_still = {1600, 0.03, PROCESSES, 130};
	CHECK(count(STATUS_SLOWER, 1, COMPARED_WITH_SAVED, usual(1000), usual(1150)) == 1);
	CHECK(count(STATUS_UNCHANGED, 1, COMPARED_WITH_SAVED, usual(1000), usual(1040)) == 1);
	CHECK(count(STATUS_UNCHANGED, 1, COMPARED_WITH_SAVED, usual(1000), on_slower_machine) == 1);
	CHECK(count(STATUS_UNCHANGED, 1, COMPARED_WITH_SAVED, on_slower_machine, usual(1000)) == 1);
	CHECK(count(STATUS_SLOWER, 1, COMPARED_WITH_SAVED, usual(1000), worse_still) == 1);
	CHECK(count(STATUS_SKIPPED, 1, COMPARED_WITH_SAVED, (struct shape){1000, 0, 1, 100}, usual(2000)) == 1);
}

static void test_few_values(void)
{
	struct shape was = {1000, 0.3, 2, 0}, now = {1500, 0.3, 2, 0};
	CHECK(count(STATUS_UNCHANGED, MANY_CASES, COMPARED_AGAINST, was, now) == 0);
	was.processes = now.processes = 1;
	CHECK(count(STATUS_SLOWER, 1, COMPARED_AGAINST, was, now) == 1);
}

/* Of 200 cases, each tested at this level. Passes differ by 3 %, and go on as long as `planned_level` asks. */
static int count_findings(double ratio, double level, double planned_level)
{
	int found = 0;
	for (int trial = 0; trial < 200; trial++) {
		double values[3 * PROCESSES];
		for (size_t i = 0; i < COUNT_OF(values); i++)
			values[i] = log(ratio) + noise(0.06) + noise(0.06) + noise(0.06) - 3.09;
		struct evidence evidence = {.values = PROCESSES - 2};
		do {
			evidence.values += 2;
			evidence.estimate = estimate_mean(values, evidence.values);
		} while (evidence.values < COUNT_OF(values) && evidence_is_vague(&evidence, planned_level));
		found += estimate_p(&evidence.estimate) < level;
	}
	return found;
}

static void test_more_passes_among_many_cases(void)
{
	double level = 0.05 / 200;
	CHECK(count_findings(1.1, level, 0.05) < 160);
	CHECK(count_findings(1.1, level, level) > 190);
	CHECK(count_findings(1, level, level) <= 1);
}

int main(void)
{
	test_rounds();
	test_zero(COMPARED_AGAINST);
	test_zero(COMPARED_WITH_SAVED);
	test_saved_runs();
	test_few_values();
	test_more_passes_among_many_cases();
	return check_finish("timing verdicts");
}
