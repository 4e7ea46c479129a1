#include "compare/timing_verdict.h"

#include <math.h>

#include "base/text.h"
#include "statistics/holm.h"

enum {
	ENOUGH_VALUES = 5
};

/* Of a logarithm. The interval of two values at a tiny alpha reaches beyond what a double holds. */
static const double FURTHEST = 60;

static const double NOTABLE_DRIFT = 0.1;

void timing_judge_add(
	struct timing_judge *judge, const struct timing *before, const struct timing *after, struct evidence evidence)
{
	APPEND(*judge->comparisons, ((struct timing_comparison){.before = before, .after = after}));
	APPEND(judge->evidence, evidence);
}

static double ratio_of(double logarithm)
{
	return exp(fmin(fmax(logarithm, -FURTHEST), FURTHEST));
}

static void take_numbers(struct timing_comparison *item, const struct estimate *estimate, const struct holm_test *test)
{
	struct interval interval = estimate_interval(estimate, test->level);
	item->has_ratio = true;
	item->ratio = ratio_of(estimate->value);
	item->low = ratio_of(interval.low);
	item->high = ratio_of(interval.high);
	item->raw_p = test->raw_p;
	item->p = test->p;
}

static void test_all(const struct timing_judge *judge)
{
	const struct evidence *evidence = judge->evidence.items;
	struct holm_test *tests = xcalloc(judge->evidence.count + 1, sizeof *tests);
	size_t count = 0;
	for (size_t i = 0; i < judge->evidence.count; i++)
		if (evidence[i].values > 1)
			tests[count++].raw_p = estimate_p(&evidence[i].estimate);
	holm_correct(tests, count, judge->comparisons->alpha);
	for (size_t i = 0, tested = 0; i < judge->evidence.count; i++)
		if (evidence[i].values > 1)
			take_numbers(&judge->comparisons->items[i], &evidence[i].estimate, &tests[tested++]);
	free(tests);
}

static bool has_failed(const struct timing *timing)
{
	return timing && timing->failure;
}

static enum status decide(struct timing_judge *judge, const struct timing_comparison *item, size_t values)
{
	const struct timing_comparisons *rules = judge->comparisons;
	if (has_failed(item->after) || (item->after && has_failed(item->before)))
		return STATUS_NOT_MEASURED;
	if (!item->after || item->after->skip_reason || rules->gives_no_verdicts)
		return STATUS_SKIPPED;
	if (!item->before || item->before->skip_reason)
		return STATUS_NEW;
	if (item->has_ratio && item->p < rules->alpha && fabs(item->ratio - 1) > rules->threshold)
		return item->ratio > 1 ? STATUS_SLOWER : STATUS_FASTER;
	/* A test on so few values misses even large changes, so only its interval can clear the case. */
	if (values >= ENOUGH_VALUES ||
		(item->has_ratio && item->high <= fmax(rules->failing_ratio, 1 + rules->threshold)))
		return STATUS_UNCHANGED;
	judge->undecided++;
	return STATUS_SKIPPED;
}

static void add_warnings(const struct timing_judge *judge)
{
	struct timing_comparisons *comparisons = judge->comparisons;
	double drift = 0;
	for (size_t i = 0; i < judge->evidence.count; i++)
		if (fabs(judge->evidence.items[i].drift) > fabs(drift))
			drift = judge->evidence.items[i].drift;
	if (fabs(drift) > NOTABLE_DRIFT && !comparisons->gives_no_verdicts)
		strings_take(&comparisons->warnings,
			xformat("The machine itself was up to %.0f%% %s than in the saved run, which hides changes of that size. --against is not affected by that.",
				100 * (ratio_of(fabs(drift)) - 1), drift > 0 ? "slower" : "faster"));
	if (judge->undecided)
		strings_take(&comparisons->warnings,
			xformat("Too few samples for a verdict on %zu case%s. Take them from %d processes or more on each side: see --processes, --samples and --rounds.",
				judge->undecided, text_plural(judge->undecided), ENOUGH_VALUES));
}

void timing_judge_conclude(struct timing_judge *judge)
{
	struct timing_comparison *items = judge->comparisons->items;
	test_all(judge);
	for (size_t i = 0; i < judge->evidence.count; i++)
		items[i].status = decide(judge, &items[i], judge->evidence.items[i].values);
	add_warnings(judge);
	free(judge->evidence.items);
	judge->evidence.items = NULL;
	judge->evidence.count = 0;
}
