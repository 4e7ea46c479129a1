#include "compare/evidence.h"

#include <math.h>
#include <sys/param.h>

#include "statistics/student.h"
#include "statistics/summary.h"

/* Code can slow down with the machine by more than the reference work does, as when it waits for memory. */
static const double UNSEEN_DRIFT = 0.05;

/* At this standard error, a change of 10 % is hardly ever missed in a few cases. */
static const double PRECISE_RATIO = 0.015;

/* So many standard errors leave no doubt, unless the cases are very many. */
static const double PLAIN_CHANGE = 10;

/* Among many cases, this change must clear the test's bound by so many standard errors. */
static const double CHANGE_TO_FIND = 0.1;
static const double SPARE_ERRORS = 2;

static const double LEAST_NANOSECONDS = 0.001;

/* All that the clock cannot tell from nothing counts as the same small time, on both sides. */
static double *log_times(const struct timing *timing, const struct timing *other)
{
	double least = fmax(fmax(timing->resolution, other->resolution), LEAST_NANOSECONDS);
	double *times = timing_real_times(timing);
	for (size_t i = 0; i < timing->samples.count; i++)
		times[i] = log(fmax(times[i], least));
	return times;
}

/* Puts the median of each stretch at the start of the values. */
static size_t keep_medians(double *values, const struct round_ends *ends)
{
	for (size_t i = 0, start = 0; i < ends->count; start = ends->items[i++])
		values[i] = statistics_median(values + start, ends->items[i] - start);
	return ends->count;
}

struct evidence evidence_of_rounds(
	const struct timing *before, const struct timing *after, const struct round_ends *ends)
{
	if (!before->samples.count || !after->samples.count)
		return (struct evidence){0};
	double *earlier = log_times(before, after), *ratios = log_times(after, before);
	for (size_t i = 0; i < after->samples.count; i++)
		ratios[i] -= earlier[i];
	struct evidence evidence = {.values = ends->count > 1 ? keep_medians(ratios, ends) : after->samples.count};
	if (evidence.values > 1)
		evidence.estimate = estimate_mean(ratios, evidence.values);
	free(ratios);
	free(earlier);
	return evidence;
}

/* It never asks whether a p is just below alpha: stopping for that would make false verdicts more likely. */
bool evidence_is_vague(const struct evidence *evidence, double level)
{
	if (evidence->values < 2)
		return false;
	double error = evidence->estimate.error, change = fabs(evidence->estimate.value);
	double reach = (student_bound(level, evidence->estimate.freedom) + SPARE_ERRORS) * error;
	return error > fmax(PRECISE_RATIO, change / PLAIN_CHANGE) || reach > fmax(log1p(CHANGE_TO_FIND), change);
}

static size_t keep_medians_of_processes(double *values, const struct timing *timing)
{
	const struct sample *samples = timing->samples.items;
	struct round_ends ends = {0};
	for (size_t end = 1; end <= timing->samples.count; end++)
		if (end == timing->samples.count || samples[end].process != samples[end - 1].process)
			APPEND(ends, end);
	size_t count = keep_medians(values, &ends);
	free(ends.items);
	return count;
}

struct evidence evidence_of_runs(const struct timing *before, const struct timing *after)
{
	double *earlier = log_times(before, after), *later = log_times(after, before);
	size_t earlier_count = keep_medians_of_processes(earlier, before);
	size_t later_count = keep_medians_of_processes(later, after);
	struct evidence evidence = {.values = MIN(earlier_count, later_count)};
	if (evidence.values > 1) {
		if (before->reference > 0 && after->reference > 0)
			evidence.drift = log(after->reference) - log(before->reference);
		evidence.estimate = estimate_difference(earlier, earlier_count, later, later_count);
		evidence.estimate.bias = (struct interval){
			fmin(evidence.drift, 0) - log1p(UNSEEN_DRIFT), fmax(evidence.drift, 0) + log1p(UNSEEN_DRIFT)};
	}
	free(later);
	free(earlier);
	return evidence;
}
