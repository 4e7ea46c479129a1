#include "statistics/summary.h"

#include <math.h>

static const double TUKEY_FACTOR = 1.5;
static const double NOISY_SPREAD = 0.03;

/* Very even samples have fences so close that a harmless one would cross them. */
static const double LEAST_OUTLIER_DISTANCE = 0.02;

const char *const mark_keys[MARK_COUNT] = {"noisy", "unsteady", "outliers", "below-resolution"};

static int compare(const void *left_item, const void *right_item)
{
	const double *left = left_item, *right = right_item;
	return (*left > *right) - (*left < *right);
}

void statistics_sort(double *values, size_t count)
{
	if (count)
		qsort(values, count, sizeof *values, compare);
}

static double *sorted_copy(const double *values, size_t count)
{
	double *sorted = xcalloc(count + 1, sizeof *sorted);
	for (size_t i = 0; i < count; i++)
		sorted[i] = values[i];
	statistics_sort(sorted, count);
	return sorted;
}

double statistics_quantile(const double *sorted, size_t count, double fraction)
{
	if (!count)
		return 0;
	double place = fraction * (double)(count - 1);
	size_t below = (size_t)place;
	if (below + 1 >= count)
		return sorted[count - 1];
	return sorted[below] + (place - (double)below) * (sorted[below + 1] - sorted[below]);
}

double statistics_median(const double *values, size_t count)
{
	double *sorted = sorted_copy(values, count);
	double median = statistics_quantile(sorted, count, 0.5);
	free(sorted);
	return median;
}

/* Welford's way: equal values get exactly their value as the mean, and no deviation. */
struct moments statistics_moments(const double *values, size_t count)
{
	double mean = 0, squares = 0;
	for (size_t i = 0; i < count; i++) {
		double distance = values[i] - mean;
		mean += distance / (double)(i + 1);
		squares += distance * (values[i] - mean);
	}
	return (struct moments){mean, count > 1 ? sqrt(squares / (double)(count - 1)) : 0};
}

static double median_distance(const double *values, size_t count, double from)
{
	double *distances = xcalloc(count + 1, sizeof *distances);
	for (size_t i = 0; i < count; i++)
		distances[i] = fabs(values[i] - from);
	double median = statistics_median(distances, count);
	free(distances);
	return median;
}

static void set_fences(struct summary *summary, double range)
{
	if (range > 0) {
		summary->low_fence = summary->all.mean - range * summary->all.deviation;
		summary->high_fence = summary->all.mean + range * summary->all.deviation;
		return;
	}
	double reach = TUKEY_FACTOR * (summary->upper_quartile - summary->lower_quartile);
	double least = LEAST_OUTLIER_DISTANCE * fabs(summary->median);
	summary->low_fence = fmin(summary->lower_quartile - reach, summary->median - least);
	summary->high_fence = fmax(summary->upper_quartile + reach, summary->median + least);
}

bool summary_is_outlier(const struct summary *summary, double value)
{
	return value < summary->low_fence || value > summary->high_fence;
}

struct summary summary_of(const double *values, size_t count, double outlier_range)
{
	double *sorted = sorted_copy(values, count);
	struct summary summary = {
		.count = count,
		.minimum = statistics_quantile(sorted, count, 0),
		.lower_quartile = statistics_quantile(sorted, count, 0.25),
		.median = statistics_quantile(sorted, count, 0.5),
		.upper_quartile = statistics_quantile(sorted, count, 0.75),
		.maximum = statistics_quantile(sorted, count, 1),
		.all = statistics_moments(sorted, count),
	};
	summary.mad = median_distance(sorted, count, summary.median);
	summary.spread = summary.median > 0 ? summary.mad / summary.median : 0;
	set_fences(&summary, outlier_range);
	size_t kept = 0;
	for (size_t i = 0; i < count; i++)
		if (!summary_is_outlier(&summary, sorted[i]))
			sorted[kept++] = sorted[i];
	summary.outliers = count - kept;
	summary.clean = kept ? statistics_moments(sorted, kept) : summary.all;
	free(sorted);
	return summary;
}

struct summary summary_of_timing(const struct timing *timing, double outlier_range)
{
	double *times = timing_real_times(timing);
	struct summary summary = summary_of(times, timing->samples.count, outlier_range);
	free(times);
	return summary;
}

int64_t summary_memory(const struct timing *timing)
{
	double *peaks = xcalloc(timing->samples.count + 1, sizeof *peaks);
	for (size_t i = 0; i < timing->samples.count; i++)
		peaks[i] = (double)timing->samples.items[i].memory;
	int64_t median = llround(statistics_median(peaks, timing->samples.count));
	free(peaks);
	return median;
}

struct processor_times summary_processor_times(const struct timing *timing)
{
	struct processor_times means = {0};
	for (size_t i = 0; i < timing->samples.count; i++) {
		means.user += timing->samples.items[i].user / (double)timing->samples.count;
		means.system += timing->samples.items[i].system / (double)timing->samples.count;
	}
	return means;
}

bool summary_has_mark(const struct summary *summary, const struct timing *timing, enum mark mark)
{
	switch (mark) {
	case MARK_NOISY:
		return summary->spread > NOISY_SPREAD;
	case MARK_UNSTEADY:
		return summary->count && timing->is_unsteady;
	case MARK_OUTLIERS:
		return summary->outliers > 0;
	default:
		return summary->count && summary->median < timing->resolution;
	}
}
