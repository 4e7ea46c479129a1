/* The tests, their intervals and Holm's correction agree with R on recorded samples. */
#include "../check.h"

#include <math.h>

#include "base/memory.h"
#include "statistics/estimate.h"
#include "statistics/holm.h"
#include "statistics/student.h"

enum {
	MOST_VALUES = 13
};

struct outcome {
	double p, low, high;
};

struct recording {
	size_t count;
	double before[MOST_VALUES], after[MOST_VALUES];
	struct outcome paired, unpaired;
};

struct quantile {
	double freedom, tails, t;
};

#include "recorded/estimates.inc"

static bool is_near(double actual, double expected)
{
	return fabs(actual - expected) <= 1e-8 * fabs(expected);
}

static struct holm_test check_estimate(struct estimate estimate, const struct outcome *expected)
{
	struct interval interval = estimate_interval(&estimate, 0.05);
	CHECK(is_near(estimate_p(&estimate), expected->p));
	CHECK(is_near(interval.low, expected->low));
	CHECK(is_near(interval.high, expected->high));
	return (struct holm_test){.raw_p = estimate_p(&estimate)};
}

int main(void)
{
	for (const struct quantile *it = quantiles; it < quantiles + COUNT_OF(quantiles); it++) {
		CHECK(is_near(student_tails(it->t, it->freedom), it->tails));
		CHECK(is_near(student_bound(it->tails, it->freedom), it->t));
	}
	CHECK(student_tails(0, 3) == 1);

	struct holm_test tests[COUNT_OF(corrected)];
	for (size_t i = 0; i < COUNT_OF(recordings); i++) {
		const struct recording *it = &recordings[i];
		double before[MOST_VALUES], after[MOST_VALUES], differences[MOST_VALUES];
		for (size_t j = 0; j < it->count; j++) {
			before[j] = log(it->before[j]);
			after[j] = log(it->after[j]);
			differences[j] = after[j] - before[j];
		}
		tests[2 * i] = check_estimate(estimate_mean(differences, it->count), &it->paired);
		tests[2 * i + 1] =
			check_estimate(estimate_difference(before, it->count, after, it->count), &it->unpaired);
	}
	holm_correct(tests, COUNT_OF(tests), 0.05);
	for (size_t i = 0; i < COUNT_OF(tests); i++) {
		CHECK(is_near(tests[i].p, corrected[i]));
		CHECK((tests[i].raw_p < tests[i].level) == (corrected[i] < 0.05));
	}
	return check_finish("estimate");
}
