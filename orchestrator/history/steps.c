#include "history/steps.h"

#include <math.h>

#include "statistics/summary.h"

enum {
	FEWEST_FOR_USUAL_CHANGE = 8,
	FEWEST_IN_LEVEL = 3
};

static const double LEAST_COUNTED_STEP = 0.01;
static const double LEAST_TIMED_STEP = 1.03;
static const double TIMES_THE_USUAL_CHANGE = 5;

/* The difference of two medians of five has 0.76 deviations of one value, so this is over five of its own. */
static const double DEVIATIONS = 4;

/* The upper quartile of the distance between two normal values, in their deviations. */
static const double QUARTILE_OF_DISTANCES = 1.627;

/* Of the distances between neighbours, which steps hardly move. */
static double usual_change(const double *values, size_t count, double fraction)
{
	if (count < 2)
		return 0;
	double *distances = xcalloc(count - 1, sizeof *distances);
	for (size_t i = 1; i < count; i++)
		distances[i - 1] = fabs(values[i] - values[i - 1]);
	statistics_sort(distances, count - 1);
	double usual = statistics_quantile(distances, count - 1, fraction);
	free(distances);
	return usual;
}

struct steps steps_of_counts(const double *values, size_t count)
{
	struct steps steps = {0};
	double usual = count < FEWEST_FOR_USUAL_CHANGE ? 0 : NAN;
	for (size_t i = 1; i < count; i++) {
		double change = fabs(values[i] - values[i - 1]);
		if (change == 0 || change < LEAST_COUNTED_STEP * values[i - 1])
			continue;
		if (isnan(usual))
			usual = usual_change(values, count, 0.5);
		if (change > TIMES_THE_USUAL_CHANGE * usual)
			APPEND(steps, ((struct step){i, values[i - 1], values[i]}));
	}
	return steps;
}

/* Noise grows with the time. One of 0 is below any clock's resolution. */
static double *logarithms(const double *values, size_t count)
{
	double *logs = xcalloc(count, sizeof *logs);
	for (size_t i = 0; i < count; i++)
		logs[i] = log(fmax(values[i], 1));
	return logs;
}

/* The quartile, unlike the median, also sees a machine that is slow one time in five. */
static double noise_limit(const double *logs, size_t count)
{
	return DEVIATIONS * usual_change(logs, count, 0.75) / QUARTILE_OF_DISTANCES;
}

double steps_noise_ratio(const double *values, size_t count)
{
	double *logs = logarithms(values, count);
	double ratio = exp(noise_limit(logs, count));
	free(logs);
	return ratio;
}

static size_t at_most_a_level(size_t count)
{
	return count < LEVEL_POINTS ? count : LEVEL_POINTS;
}

/* The levels on both sides of a point. The earlier one reaches back no further than `start`. */
static struct step levels_around(const double *values, size_t count, size_t start, size_t point)
{
	size_t before = at_most_a_level(point - start);
	return (struct step){point, statistics_median(values + point - before, before),
		statistics_median(values + point, at_most_a_level(count - point))};
}

/* Medians see a step from two points away. It lies where the fewest points are on the wrong side. */
static size_t locate(const double *logs, size_t count, const struct step *seen)
{
	size_t best = seen->point;
	double cost = 0;
	double least = 0;
	for (size_t i = seen->point; i < seen->point + LEVEL_POINTS && i + 1 < count; i++) {
		cost += fabs(logs[i] - seen->before) - fabs(logs[i] - seen->after);
		if (cost < least) {
			least = cost;
			best = i + 1;
		}
	}
	return best;
}

/* A creep has no jump of its own. A busy machine only adds time, so one fast run belies a slow level. */
static bool is_sudden_and_lasting(const double *logs, size_t count, size_t start, const struct step *step)
{
	double change = step->after - step->before;
	if ((logs[step->point] - logs[step->point - 1]) / change < 0.4)
		return false;
	size_t slow_points = at_most_a_level(change > 0 ? count - step->point : step->point - start);
	const double *slow = logs + step->point - (change > 0 ? 0 : slow_points);
	for (size_t i = 0; i < slow_points; i++)
		if (slow[i] - fmin(step->before, step->after) < 0.3 * fabs(change))
			return false;
	return true;
}

struct steps steps_of_times(const double *values, size_t count)
{
	struct steps steps = {0};
	double *logs = logarithms(values, count);
	double least = fmax(log(LEAST_TIMED_STEP), noise_limit(logs, count));
	size_t start = 0;
	for (size_t i = FEWEST_IN_LEVEL; i + FEWEST_IN_LEVEL <= count; i++) {
		struct step step = levels_around(logs, count, start, i);
		if (fabs(step.after - step.before) <= least)
			continue;
		step = levels_around(logs, count, start, locate(logs, count, &step));
		if (step.point + FEWEST_IN_LEVEL > count || fabs(step.after - step.before) <= least ||
			!is_sudden_and_lasting(logs, count, start, &step))
			continue;
		APPEND(steps, levels_around(values, count, start, step.point));
		start = step.point;
		i = start + FEWEST_IN_LEVEL - 1;
	}
	free(logs);
	return steps;
}

/* Turns a rate a second into the nanoseconds of each, and back. */
static double reciprocal(double value)
{
	return 1e9 / fmax(value, 1e-6);
}

struct steps steps_of_rates(const double *values, size_t count)
{
	double *times = xcalloc(count, sizeof *times);
	for (size_t i = 0; i < count; i++)
		times[i] = reciprocal(values[i]);
	struct steps steps = steps_of_times(times, count);
	for (size_t i = 0; i < steps.count; i++) {
		steps.items[i].before = reciprocal(steps.items[i].before);
		steps.items[i].after = reciprocal(steps.items[i].after);
	}
	free(times);
	return steps;
}
