#include "timing/pacing.h"

#include <math.h>
#include <sys/param.h>

#include "statistics/summary.h"
#include "timing/pace.h"

enum {
	MOST_GROWTH = 10, /* of a batch from one to the next, since a few calls say little about many */
	WINDOW = 5,
	FEWEST_TO_JUDGE = 4
};

static const double STEADY_DRIFT = 0.02;
static const double PRECISE_MEDIAN = 0.005;

/* With normal noise, the median's standard error is this times the MAD over the root of the count. */
static const double MEDIAN_ERROR_PER_MAD = 1.2533 * 1.4826;

/* The time of one call in each batch of full size. */
struct history {
	double *items;
	size_t count;
};

/* Whether the latest batches took as long as those before them, within their own noise. */
static bool is_steady(const struct history *history)
{
	size_t window = MIN(WINDOW, history->count / 2);
	if (!window)
		return false;
	const double *latest = history->items + history->count - window;
	struct summary now = summary_of(latest, window, TUKEY_FENCES);
	double before = statistics_median(latest - window, window);
	return fabs(now.median - before) <= fmax(STEADY_DRIFT * now.median, 2 * now.mad);
}

static int64_t calls_to_fill(const struct pace *pace, const struct reading *reading)
{
	double calls = (double)reading->calls * fmin(MOST_GROWTH, pace->sample_time / fmax(1, reading->duration));
	return (int64_t)fmin(MOST_CALLS, fmax(1, round(calls)));
}

/*
 * Takes batches until one is about as long as a sample. `reading` is the first batch of the process, which never
 * decides: it may have loaded classes or filled a cache, and samples of too few calls hide a change.
 */
static bool calibrate(struct timing *timing, struct batch_source source, struct reading *reading)
{
	int64_t calls = calls_to_fill(&timing->pace, reading);
	do {
		if (!source.run(source.context, calls, reading))
			return false;
		calls = calls_to_fill(&timing->pace, reading);
	} while (calls > 2 * reading->calls);
	timing->calls = calls;
	return true;
}

static bool run_until_steady(struct timing *timing, struct batch_source source, struct reading *reading, uint64_t start)
{
	const struct pace *pace = &timing->pace;
	struct history history = {0};
	bool finds_calls = !timing->calls;
	bool ran = !finds_calls || calibrate(timing, source, reading);
	for (bool is_over = false; ran;) {
		double spent = (double)(source.clock() - start);
		is_over = reading->calls && spent >= pace->warmup_time;
		if (is_over || (spent >= pace->warmup_time / 2 && is_steady(&history)))
			break;
		ran = source.run(source.context, timing->calls, reading);
		APPEND(history, reading->real / (double)timing->calls);
		/* A JIT or a cache that fills makes the calls quicker. */
		if (ran && finds_calls)
			timing->calls = calls_to_fill(pace, reading);
	}
	timing->is_unsteady |= history.count >= FEWEST_TO_JUDGE && !is_steady(&history);
	free(history.items);
	return ran;
}

bool pacing_warm_up(struct timing *timing, struct batch_source source)
{
	const struct pace *pace = &timing->pace;
	struct reading reading = {0};
	uint64_t start = source.clock();
	int64_t first_calls = pace->warmup_calls == PACE_FREE ? pace->least_warmup_calls : pace->warmup_calls;
	if (pace->calls != PACE_FREE)
		timing->calls = pace->calls;
	if (!timing->calls)
		first_calls = MAX(first_calls, 1);
	if (first_calls && !source.run(source.context, first_calls, &reading))
		return false;
	/* A slow first call must not use up the warm-up of the quick ones. */
	if (!timing->calls)
		start = source.clock();
	if (pace->warmup_calls == PACE_FREE)
		return run_until_steady(timing, source, &reading, start);
	return timing->calls || calibrate(timing, source, &reading);
}

static bool is_precise(const struct timing *timing)
{
	struct summary summary = summary_of_timing(timing, TUKEY_FENCES);
	double error = MEDIAN_ERROR_PER_MAD * summary.mad / sqrt((double)summary.count);
	return summary.count >= WINDOW && error <= PRECISE_MEDIAN * fmax(summary.median, timing->resolution);
}

bool pacing_wants_sample(const struct timing *timing, double spent)
{
	const struct pace *pace = &timing->pace;
	int64_t count = (int64_t)timing->samples.count;
	if (timing->failure || count >= (pace->samples == PACE_FREE ? MOST_FREE_SAMPLES : pace->samples))
		return !timing->failure && count < pace->least_samples;
	if (count < pace->least_samples)
		return true;
	return spent < pace->longest_time &&
		(pace->samples != PACE_FREE || spent < pace->sampling_time || !is_precise(timing));
}
