#include <math.h>

#include "../check.h"
#include "base/memory.h"
#include "history/drift.h"

enum {
	POINTS = 200,
	TRIALS = 300
};

static double uniform(uint64_t *seed)
{
	return (random_below(seed, 1 << 30) + 0.5) / (1 << 30);
}

static double normal(uint64_t *seed)
{
	double radius = sqrt(-2 * log(uniform(seed)));
	return radius * cos(2 * M_PI * uniform(seed));
}

static void fill(double *values, double level)
{
	for (size_t i = 0; i < POINTS; i++)
		values[i] = level;
}

static void add_from(double *values, size_t start, double amount)
{
	for (size_t i = start; i < POINTS; i++)
		values[i] += amount;
}

static struct drift within_two_percent(const double *values, size_t count)
{
	double best = values[drift_find_best(values, count)];
	return drift_of_counts(values, count, (struct allowance){0.02 * best, 0.02 * values[count - 1]});
}

static bool are_at(const struct rises *rises, size_t first, size_t second)
{
	return rises->count == 2 && rises->items[0].step.point == first && rises->items[1].step.point == second;
}

static void test_ten_small_changes(void)
{
	double values[11] = {1000};
	for (size_t i = 1; i < COUNT_OF(values); i++)
		values[i] = values[i - 1] * 1.015;
	struct drift drift = within_two_percent(values, COUNT_OF(values));
	CHECK(drift.exists && !drift.steps.count && drift.creep.parts.count == 10);
	CHECK(drift.creep.from == 0 && drift.creep.to == 10 && fabs(drift.creep.amount - 160.54) < 0.01);
	drift_release(&drift);
}

static void test_edges(void)
{
	CHECK(!within_two_percent((double[]){100, 102}, 2).exists);
	CHECK(!within_two_percent((double[]){100, 150, 150, 101}, 4).exists);
	CHECK(!within_two_percent((double[]){0, 0}, 2).exists);
	struct drift drift = within_two_percent((double[]){0, 0, 8}, 3);
	CHECK(drift.exists && drift.steps.count == 1 && drift.steps.items[0].step.point == 2 && !drift.creep.amount);
	drift_release(&drift);
	/* An earlier gain hides nothing. */
	drift = within_two_percent((double[]){200, 100, 110}, 3);
	CHECK(drift.exists && drift.base == 1 && drift.steps.count == 1);
	drift_release(&drift);
	/* Half a repair leaves the step with its commit. */
	drift = within_two_percent((double[]){100, 140, 120}, 3);
	CHECK(drift.steps.count == 1 && drift.steps.items[0].step.point == 1 && drift.steps.items[0].lasting == 20);
	drift_release(&drift);
	CHECK(!steps_of_counts(NULL, 0).count && !steps_of_times(NULL, 0).count);
	CHECK(!drift_of_times((double[FEWEST_TIMES]){0}, FEWEST_TIMES, 0.1).exists);
}

/* Two steps, a step that is undone, wobble, and in every other trial a creep. */
static void test_planted_counts(uint64_t seed)
{
	bool creeps = seed % 2;
	double values[POINTS];
	fill(values, 1e6);
	size_t first = 10 + random_below(&seed, 80);
	size_t second = 110 + random_below(&seed, 90);
	size_t undone = 91 + random_below(&seed, 9);
	size_t reverted = second == 150 ? 151 : 150;
	size_t start = 1 + random_below(&seed, 80);
	size_t stride = 1 + random_below(&seed, 3);
	add_from(values, first, 5e4 + random_below(&seed, 50000));
	add_from(values, second, 5e4 + random_below(&seed, 50000));
	add_from(values, undone, 3e5);
	add_from(values, reverted, -3e5);
	for (size_t i = 0; creeps && i < 40; i++)
		add_from(values, start + i * stride, 2000);
	for (size_t i = 0; i < POINTS; i++)
		values[i] += random_below(&seed, 100);

	struct drift drift = within_two_percent(values, POINTS);
	CHECK(drift.exists && are_at(&drift.steps, first, second));
	CHECK(creeps ? fabs(drift.creep.amount - 8e4) < 4500 : !drift.creep.amount);
	size_t end = start + 39 * stride;
	CHECK(!creeps || (drift.creep.from + 1 >= start && drift.creep.from < start + 2 * stride));
	CHECK(!creeps || (drift.creep.to <= end && drift.creep.to + 2 * stride >= end));
	drift_release(&drift);

	struct steps steps = steps_of_counts(values, POINTS);
	CHECK(steps.count == 4 && steps.items[0].point == first && steps.items[1].point == undone);
	free(steps.items);
}

static void add_noise(double *values, uint64_t *seed, double deviation)
{
	for (size_t i = 0; i < POINTS; i++)
		values[i] *= exp(deviation * normal(seed));
}

/* Up to 15 % of noise, on a machine that is also half as fast for one run in twenty. */
static void test_noise_is_no_drift(uint64_t seed, size_t *false_steps)
{
	double values[POINTS];
	fill(values, 1e4);
	add_noise(values, &seed, 0.15 * uniform(&seed));
	for (size_t i = 0; i < POINTS; i++)
		values[i] *= random_below(&seed, 20) ? 1 : 2;
	struct drift drift = drift_of_times(values, POINTS, 0.1);
	CHECK(!drift.exists);
	drift_release(&drift);
	struct steps steps = steps_of_times(values, POINTS);
	*false_steps += steps.count;
	free(steps.items);
}

static void test_planted_times(uint64_t seed)
{
	double values[POINTS];
	size_t first = 10 + random_below(&seed, 80);
	size_t second = 110 + random_below(&seed, 80);
	fill(values, 1e4);
	add_from(values, first, 3e3);
	add_from(values, second, 4e3);
	add_noise(values, &seed, 0.02);
	struct drift drift = drift_of_times(values, POINTS, 0.1);
	CHECK(drift.exists && are_at(&drift.steps, first, second) && !drift.creep.amount);
	drift_release(&drift);

	add_from(values, second + 5, -7e3);
	CHECK(!drift_of_times(values, POINTS, 0.2).exists);

	for (size_t i = 0; i < POINTS; i++)
		values[i] = 1e4 + 20 * (double)i;
	add_noise(values, &seed, 0.02);
	drift = drift_of_times(values, POINTS, 0.1);
	CHECK(drift.exists && !drift.steps.count && drift.creep.amount > 3e3);
	drift_release(&drift);
}

int main(void)
{
	size_t false_steps = 0;
	test_ten_small_changes();
	test_edges();
	for (uint64_t seed = 1; seed <= TRIALS; seed++) {
		test_planted_counts(seed);
		test_noise_is_no_drift(seed, &false_steps);
		test_planted_times(seed);
	}
	if (!CHECK(false_steps <= TRIALS / 50))
		printf("  %zu steps in noise\n", false_steps);
	return check_finish("drift");
}
