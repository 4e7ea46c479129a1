#include "report/change.h"

#include <math.h>
#include <stdio.h>

#include "compare/verdict.h"

static double share_of(const struct bench_case *bench_case, enum metric metric, double amount)
{
	return amount / fmax((double)bench_case->expected.of[metric], 1);
}

static double difference_of(const struct bench_case *bench_case, enum metric metric)
{
	return (double)(bench_case->measured.of[metric] - bench_case->expected.of[metric]);
}

static struct number_text amount_text(const char *sign, enum metric metric, double amount)
{
	struct number_text number;
	int64_t rounded = llround(fmin(amount, (double)METRIC_LIMIT));
	snprintf(number.text, sizeof number.text, "%s%.20s", sign, metric_format(metric, rounded).text);
	return number;
}

struct number_text change_text(const struct bench_case *bench_case, enum metric metric)
{
	double difference = difference_of(bench_case, metric);
	if (!bench_case->expected.of[metric] && difference > 0)
		return amount_text("+", metric, difference);
	double percent = 100 * share_of(bench_case, metric, difference);
	if (fabs(percent) < 0.05)
		return (struct number_text){"0.0 %"};
	return number_format(percent < 0 ? "-" : "+", fabs(percent), 1, " %");
}

struct number_text change_allowed_text(const struct bench_case *bench_case, enum metric metric)
{
	if (!bench_case->expected.of[metric])
		return amount_text("±", metric, bench_case->allowed[metric]);
	double percent = 100 * share_of(bench_case, metric, bench_case->allowed[metric]);
	int decimals = percent < 1 ? 3 : 1;
	for (double digits = round(percent * (percent < 1 ? 1000 : 10)); decimals && fmod(digits, 10) == 0; decimals--)
		digits /= 10;
	return number_format("±", percent, decimals, " %");
}

double change_largest(const struct bench_case *bench_case)
{
	double largest = 0;
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (verdict_of_metric(bench_case, metric) == STATUS_SLOWER)
			largest = fmax(largest, share_of(bench_case, metric, difference_of(bench_case, metric)));
	return largest;
}
