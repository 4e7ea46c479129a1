#include "statistics/estimate.h"

#include <math.h>

#include "base/memory.h"
#include "statistics/student.h"
#include "statistics/summary.h"

enum {
	TRIMMED_PART = 5
};

/* Values that are all equal would otherwise make t a division by zero. */
static const double LEAST_ERROR = 1e-9;

struct estimate estimate_mean(const double *values, size_t count)
{
	double *sorted = memcpy(xcalloc(count, sizeof *sorted), values, count * sizeof *sorted);
	statistics_sort(sorted, count);
	size_t cut = count / TRIMMED_PART;
	double kept = (double)(count - 2 * cut), lowest = sorted[cut], highest = sorted[count - cut - 1];
	double sum = 0, squares = 0;
	for (size_t i = cut; i < count - cut; i++)
		sum += sorted[i];
	double winsorised_mean = (sum + (double)cut * (lowest + highest)) / (double)count;
	for (size_t i = 0; i < count; i++)
		squares += pow(fmin(fmax(sorted[i], lowest), highest) - winsorised_mean, 2);
	free(sorted);
	return (struct estimate){
		sum / kept, fmax(sqrt(squares / (kept * (kept - 1))), LEAST_ERROR), .freedom = kept - 1};
}

struct estimate estimate_difference(const double *before, size_t before_count, const double *after, size_t after_count)
{
	struct estimate from = estimate_mean(before, before_count), to = estimate_mean(after, after_count);
	/* hypot() would make the release need glibc 2.35. */
	double error = sqrt(from.error * from.error + to.error * to.error);
	double freedom = pow(error, 4) / (pow(from.error, 4) / from.freedom + pow(to.error, 4) / to.freedom);
	return (struct estimate){to.value - from.value, error, .freedom = freedom};
}

double estimate_p(const struct estimate *estimate)
{
	double beyond_bias = fmax(estimate->value - estimate->bias.high, estimate->bias.low - estimate->value);
	return student_tails(fmax(beyond_bias, 0) / estimate->error, estimate->freedom);
}

struct interval estimate_interval(const struct estimate *estimate, double alpha)
{
	double margin = student_bound(alpha, estimate->freedom) * estimate->error;
	return (struct interval){
		estimate->value - estimate->bias.high - margin, estimate->value - estimate->bias.low + margin};
}
