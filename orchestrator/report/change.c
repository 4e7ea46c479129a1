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

struct ranked {
	struct bench_case *bench_case;
	double change;
	size_t place;
};

static int compare_ranked(const void *left_item, const void *right_item)
{
	const struct ranked *left = left_item, *right = right_item;
	if (left->change != right->change)
		return left->change > right->change ? -1 : 1;
	return (left->place > right->place) - (left->place < right->place);
}

struct cases change_rank_slower(const struct cases *cases)
{
	struct {
		struct ranked *items;
		size_t count;
	} ranked = {0};
	for (size_t i = 0; i < cases->count; i++)
		if (cases->items[i]->status == STATUS_SLOWER)
			APPEND(ranked, ((struct ranked){cases->items[i], change_largest(cases->items[i]), i}));
	if (ranked.count)
		qsort(ranked.items, ranked.count, sizeof *ranked.items, compare_ranked);
	struct cases slower = {0};
	for (size_t i = 0; i < ranked.count; i++)
		APPEND(slower, ranked.items[i].bench_case);
	free(ranked.items);
	return slower;
}
