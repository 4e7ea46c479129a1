/* What the samples of one case come to. Given finite values, no result is NaN or infinite; no values give 0. */
#ifndef STATISTICS_SUMMARY_H
#define STATISTICS_SUMMARY_H

#include "model/timing.h"

struct moments {
	double mean;
	double deviation; /* of a sample, with n - 1; 0 for one value */
};

struct summary {
	size_t count;
	double minimum;
	double lower_quartile;
	double median;
	double upper_quartile;
	double maximum;
	double mad; /* the median distance from the median, not scaled */
	double spread; /* mad / median, or 0 if the median is */
	double low_fence; /* a value below it is an outlier */
	double high_fence;
	size_t outliers;
	struct moments all;
	struct moments clean; /* without the outliers; those of all if nothing else is left */
};

/* Why a timing's median deserves less trust. */
enum mark {
	MARK_NOISY,
	MARK_UNSTEADY,
	MARK_OUTLIERS,
	MARK_BELOW_RESOLUTION,
	MARK_COUNT
};

/* In place of a range: outliers lie beyond Tukey's fences, and more than 2 % from the median. */
#define TUKEY_FENCES 0.0

void statistics_sort(double *values, size_t count);

/* Interpolates between sorted values, as R's quantile() does by default. */
double statistics_quantile(const double *sorted, size_t count, double fraction);

/* The values may be in any order, and stay in it. */
double statistics_median(const double *values, size_t count);
struct moments statistics_moments(const double *values, size_t count);

/* Outliers are further from the mean than `outlier_range` standard deviations. */
struct summary summary_of(const double *values, size_t count, double outlier_range);

/* Of the real times. */
struct summary summary_of_timing(const struct timing *timing, double outlier_range);

/* The median of the samples' peaks. */
int64_t summary_memory(const struct timing *timing);

struct processor_times {
	double user;
	double system;
};

/* Means, since the kernel shares time out between the two in ticks that are longer than many samples. */
struct processor_times summary_processor_times(const struct timing *timing);

extern const char *const mark_keys[MARK_COUNT];

bool summary_is_outlier(const struct summary *summary, double value);
bool summary_has_mark(const struct summary *summary, const struct timing *timing, enum mark mark);

#endif
