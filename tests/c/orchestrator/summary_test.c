/* Summaries and the fit of --scaling agree with R on recorded samples, and hold together on any. */
#include "../check.h"

#include <math.h>

#include "statistics/scaling.h"
#include "statistics/summary.h"

enum {
	MOST_VALUES = 30
};

struct cleaned {
	size_t outliers;
	struct moments moments;
};

struct recording {
	double size;
	size_t count;
	double values[MOST_VALUES];
	double quartiles[5];
	double mad;
	struct moments all;
	struct cleaned by_tukey, by_range;
};

#include "recorded/summaries.inc"

static bool is_near(double actual, double expected)
{
	return fabs(actual - expected) <= 1e-9 * fabs(expected);
}

static bool are_near(struct moments actual, struct moments expected)
{
	return is_near(actual.mean, expected.mean) && is_near(actual.deviation, expected.deviation);
}

static void check_recording(const struct recording *it)
{
	struct summary summary = summary_of(it->values, it->count, TUKEY_FENCES);
	double quartiles[] = {
		summary.minimum, summary.lower_quartile, summary.median, summary.upper_quartile, summary.maximum};
	for (size_t i = 0; i < COUNT_OF(quartiles); i++)
		CHECK(is_near(quartiles[i], it->quartiles[i]));
	CHECK(is_near(summary.mad, it->mad));
	CHECK(are_near(summary.all, it->all));
	CHECK(summary.outliers == it->by_tukey.outliers && are_near(summary.clean, it->by_tukey.moments));
	summary = summary_of(it->values, it->count, 1.5);
	CHECK(summary.outliers == it->by_range.outliers && are_near(summary.clean, it->by_range.moments));
}

static void check_against_r(void)
{
	struct scaling_point points[COUNT_OF(recordings)];
	size_t count = 0;
	for (const struct recording *it = recordings; it < recordings + COUNT_OF(recordings); it++) {
		check_recording(it);
		if (it->size > 0)
			points[count++] = (struct scaling_point){it->size, statistics_median(it->values, it->count)};
	}
	struct power_law law;
	CHECK(power_law_fit(points, count, &law));
	CHECK(is_near(law.exponent, growth.exponent) && is_near(law.determination, growth.determination));
}

static void check_degenerate_fits(void)
{
	struct power_law law;
	CHECK(!power_law_fit(NULL, 0, &law));
	CHECK(!power_law_fit((struct scaling_point[]){{7, 1}, {7, 2}, {7, 3}}, 3, &law));
	CHECK(power_law_fit((struct scaling_point[]){{1, 5}, {10, 5}}, 2, &law) && law.exponent == 0 &&
		law.determination == 1);
}

static bool is_finite(const struct summary *it)
{
	return isfinite(it->minimum + it->lower_quartile + it->median + it->upper_quartile + it->maximum + it->mad +
		it->spread + it->low_fence + it->high_fence + it->all.mean + it->all.deviation + it->clean.mean +
		it->clean.deviation);
}

/* Few distinct values make ties, zeros and samples that are all the same. */
static void check_random(uint64_t *seed)
{
	static const uint32_t limits[] = {1, 2, 5, 1000000};
	double values[MOST_VALUES] = {0}, reversed[MOST_VALUES] = {0};
	size_t count = random_below(seed, MOST_VALUES + 1);
	uint32_t limit = limits[random_below(seed, COUNT_OF(limits))];
	double unit = pow(10, (double)random_below(seed, 16) - 4), range = random_below(seed, 7) / 2.0;
	for (size_t i = 0; i < count; i++)
		values[i] = unit * random_below(seed, limit);
	for (size_t i = 0; i < count; i++)
		reversed[i] = 4 * values[count - 1 - i];
	struct summary it = summary_of(values, count, range), other = summary_of(reversed, count, range);
	size_t outliers = 0, below = 0, above = 0;
	for (size_t i = 0; i < count; i++) {
		outliers += summary_is_outlier(&it, values[i]);
		below += values[i] < it.median;
		above += values[i] > it.median;
	}
	CHECK(is_finite(&it) && outliers == it.outliers && 2 * below <= count && 2 * above <= count);
	CHECK(it.minimum <= it.lower_quartile && it.lower_quartile <= it.median && it.median <= it.upper_quartile &&
		it.upper_quartile <= it.maximum);
	CHECK(it.minimum <= it.clean.mean && it.clean.mean <= it.maximum && (it.minimum < it.maximum || !it.outliers));
	CHECK(other.median == 4 * it.median && other.spread == it.spread && other.outliers == it.outliers &&
		other.all.deviation == 4 * it.all.deviation);
}

static void check_marks(void)
{
	struct timing timing = {.resolution = 100};
	struct summary at_limits = summary_of((double[]){97, 100, 103}, 3, TUKEY_FENCES);
	struct summary past_limits = summary_of((double[]){90, 95, 99, 103, 500}, 5, TUKEY_FENCES);
	for (enum mark mark = 0; mark < MARK_COUNT; mark++) {
		CHECK(!summary_has_mark(&at_limits, &timing, mark));
		CHECK(summary_has_mark(&past_limits, &(struct timing){.resolution = 100, .is_unsteady = true}, mark));
	}
	/* Both are beyond Tukey's fences, but only one is 2 % from the median. */
	CHECK(summary_of((double[]){100, 100, 100, 100, 100, 100, 100, 101.9, 102.1}, 9, TUKEY_FENCES).outliers == 1);
}

int main(void)
{
	uint64_t seed = 7;
	check_against_r();
	check_degenerate_fits();
	check_marks();
	for (int i = 0; i < 3000; i++)
		check_random(&seed);
	return check_finish("summary");
}
