#include "ledger.h"

#include <math.h>
#include <sys/param.h>

#include "base/memory.h"

void ledger_add_success(struct ledger *ledger, const struct schedule *schedule, uint64_t now, uint64_t latency)
{
	ledger->fates[FATE_SUCCESS]++;
	ledger->success_time += (double)latency;
	histogram_add(&ledger->successes, latency);
	if (!schedule->rate && now > schedule->end)
		APPEND(ledger->closing, now);
}

void ledger_add_failure(struct ledger *ledger, enum fate fate, const char *cause, uint64_t latency)
{
	ledger->fates[fate]++;
	causes_add(&ledger->causes, cause, 1);
	histogram_add(&ledger->failures, latency);
}

void ledger_merge(struct ledger *ledger, const struct ledger *other)
{
	for (int fate = 0; fate < FATE_COUNT; fate++)
		ledger->fates[fate] += other->fates[fate];
	for (size_t i = 0; i < other->causes.count; i++)
		causes_add(&ledger->causes, other->causes.items[i].name, other->causes.items[i].count);
	for (size_t i = 0; i < other->closing.count; i++)
		APPEND(ledger->closing, other->closing.items[i]);
	histogram_merge(&ledger->successes, &other->successes);
	histogram_merge(&ledger->failures, &other->failures);
	histogram_merge(&ledger->lateness, &other->lateness);
	histogram_merge(&ledger->connecting, &other->connecting);
	ledger->success_time += other->success_time;
	ledger->bytes += other->bytes;
	ledger->http_version = MAX(ledger->http_version, other->http_version);
	ledger->last_sent = MAX(ledger->last_sent, other->last_sent);
	if (other->busy > ledger->busy) {
		ledger->busy = other->busy;
		ledger->cpu = other->cpu;
	}
}

static double seconds_since_start(const struct schedule *schedule, uint64_t moment)
{
	return (double)(MAX(moment, schedule->start) - schedule->start) / 1e9;
}

static int by_moment(const void *first, const void *second)
{
	return (*(const uint64_t *)first > *(const uint64_t *)second) -
		(*(const uint64_t *)first < *(const uint64_t *)second);
}

/*
 * Counting up to the end would miss the work in progress, a tenth of a second's answers at 100 ms. Counting up to the
 * last answer would let one straggler lower the rate. So it is the best of all those moments: the server really
 * gave that many answers in that time.
 */
static double best_rate(struct ledger *ledger, const struct schedule *schedule)
{
	uint64_t answers = ledger->fates[FATE_SUCCESS] - ledger->closing.count;
	double best = (double)answers / seconds_since_start(schedule, schedule->end);
	if (ledger->closing.count)
		qsort(ledger->closing.items, ledger->closing.count, sizeof *ledger->closing.items, by_moment);
	for (size_t i = 0; i < ledger->closing.count; i++)
		best = fmax(best, (double)++answers / seconds_since_start(schedule, ledger->closing.items[i]));
	return best;
}

/* Over the time that the sending took, so that a slow server that keeps up achieves the rate that was asked. */
static double achieved_rate(const struct ledger *ledger, const struct schedule *schedule)
{
	double planned = (double)schedule->total / schedule->rate;
	return (double)ledger->fates[FATE_SUCCESS] / fmax(planned, seconds_since_start(schedule, ledger->last_sent));
}

static void read_latency(struct load_phase *phase, struct ledger *ledger)
{
	bool is_known = ledger->successes.count;
	struct histogram *all = &ledger->failures;
	histogram_merge(all, &ledger->successes);
	phase->mean = is_known ? ledger->success_time / (double)ledger->successes.count / 1e9 : NAN;
	for (int i = 0; i < PERCENTILE_COUNT; i++) {
		double of_successes = (double)histogram_percentile(&ledger->successes, percentile_table[i].share);
		double of_all = (double)histogram_percentile(all, percentile_table[i].share);
		phase->percentiles[i] = is_known ? fmax(of_successes, of_all) / 1e9 : NAN;
	}
}

struct load_phase ledger_close(struct ledger *ledger, const struct schedule *schedule, unsigned connections)
{
	for (uint64_t number = schedule->taken; number < schedule->total; number++)
		ledger_add_failure(
			ledger, FATE_UNFINISHED, "never sent", schedule->stop - schedule_due(schedule, number));
	struct load_phase phase = {
		.connections = connections,
		.seconds = seconds_since_start(schedule, schedule->end),
		.asked_rate = schedule->rate,
		.rate = schedule->rate ? achieved_rate(ledger, schedule) : best_rate(ledger, schedule),
		.causes = ledger->causes,
		.bytes = ledger->bytes,
		.http_version = ledger->http_version,
		.generator_busy = ledger->busy,
		.generator_cpu = ledger->cpu,
		.generator_lateness = (double)histogram_percentile(&ledger->lateness, 0.99) / 1e9,
	};
	ledger->causes = (struct causes){0};
	for (int fate = 0; fate < FATE_COUNT; fate++)
		phase.fates[fate] = ledger->fates[fate];
	if (2 * ledger->connecting.count > ledger->successes.count)
		phase.connecting = (double)histogram_percentile(&ledger->connecting, 0.5) / 1e9;
	read_latency(&phase, ledger);
	return phase;
}

void ledger_release(struct ledger *ledger)
{
	causes_release(&ledger->causes);
	free(ledger->closing.items);
}
