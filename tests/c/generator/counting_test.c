#include <math.h>

#include "../check.h"
#include "base/memory.h"
#include "ledger.h"

#define MILLISECOND UINT64_C(1000000)
#define SECOND (1000 * MILLISECOND)
#define START (77 * SECOND)

static bool is_near(double actual, double expected)
{
	return fabs(actual - expected) <= 0.005 * expected;
}

static int by_size(const void *first, const void *second)
{
	return (*(const uint64_t *)first > *(const uint64_t *)second) -
		(*(const uint64_t *)first < *(const uint64_t *)second);
}

static void test_percentiles_agree_with_sorting(void)
{
	uint64_t seed = 9;
	for (int round = 0; round < 60; round++) {
		struct histogram *halves = xcalloc(2, sizeof *halves);
		uint64_t values[1000];
		size_t count = round ? 1 + random_below(&seed, COUNT_OF(values)) : COUNT_OF(values);
		for (size_t i = 0; i < count; i++) {
			values[i] = (uint64_t)random_below(&seed, UINT32_MAX) << 11 >> random_below(&seed, 43);
			histogram_add(&halves[i % 2], values[i]);
		}
		histogram_merge(&halves[0], &halves[1]);
		qsort(values, count, sizeof *values, by_size);
		for (size_t permille = 1; permille <= 1000; permille += 37 - permille / 28) {
			uint64_t exact = values[(count * permille + 999) / 1000 - 1];
			uint64_t found = histogram_percentile(&halves[0], (double)permille / 1000);
			CHECK(found >= exact && found - exact <= exact / 256);
		}
		CHECK(histogram_percentile(&halves[0], 1) == values[count - 1]);
		free(halves);
	}
}

static void test_each_request_is_taken_once_and_not_early(void)
{
	struct schedule schedule;
	uint64_t due;
	schedule_begin(&schedule, START, 1, 4, 2);
	CHECK(schedule_take(&schedule, START, &due) && due == START);
	CHECK(!schedule_take(&schedule, START + 249 * MILLISECOND, &due));
	CHECK(schedule_next(&schedule, START) == START + 250 * MILLISECOND);
	/* After a stall, those that fell due meanwhile keep their moments. */
	for (uint64_t i = 1; i < 4; i++)
		CHECK(schedule_take(&schedule, START + 2 * SECOND, &due) && due == START + i * 250 * MILLISECOND);
	CHECK(schedule_next(&schedule, START + 2 * SECOND) == SCHEDULE_NEVER);

	schedule_begin(&schedule, START, 1, 4, 2);
	CHECK(!schedule_take(&schedule, START + 3 * SECOND, &due));
	schedule_begin(&schedule, START, 1, 0, 2);
	CHECK(schedule_take(&schedule, START + SECOND - 1, &due) && !schedule_take(&schedule, START + SECOND, &due));
}

static struct load_phase close_ledger(struct ledger *ledger, const struct schedule *schedule)
{
	struct ledger *total = xcalloc(1, sizeof *total);
	ledger_merge(total, ledger);
	struct load_phase phase = ledger_close(total, schedule, 16);
	ledger_release(total);
	ledger_release(ledger);
	free(total);
	free(ledger);
	return phase;
}

/* Four workers of 101 ms answer 36 times in the second, and 16 times after it. One answer more takes ten seconds. */
static void test_the_rate_is_free_of_the_edges(void)
{
	struct schedule schedule;
	struct ledger *ledger = xcalloc(1, sizeof *ledger);
	schedule_begin(&schedule, START, 1, 0, 30);
	ledger_add_success(ledger, &schedule, START + 10 * SECOND, 10 * SECOND);
	for (uint64_t i = 0; i < 52; i++)
		ledger_add_success(ledger, &schedule, START + (i / 4 + 1) * 101 * MILLISECOND, 404 * MILLISECOND);
	struct load_phase phase = close_ledger(ledger, &schedule);
	CHECK(is_near(phase.rate, 4 / 0.101));
	load_phase_release(&phase);
}

static void test_failures_flatter_nothing(void)
{
	struct schedule schedule;
	struct ledger *ledger = xcalloc(1, sizeof *ledger);
	schedule_begin(&schedule, START, 1, 0, 30);
	for (int i = 0; i < 10; i++)
		ledger_add_success(ledger, &schedule, START + SECOND, 100 * MILLISECOND);
	for (int i = 0; i < 88; i++)
		ledger_add_failure(ledger, FATE_STATUS, "HTTP 503", MILLISECOND);
	for (int i = 0; i < 2; i++)
		ledger_add_failure(ledger, FATE_TIMEOUT, "timed out", 30 * SECOND);
	struct load_phase phase = close_ledger(ledger, &schedule);
	CHECK(phase.rate == 10 && is_near(phase.mean, 0.1));
	CHECK(is_near(phase.percentiles[PERCENTILE_50], 0.1));
	CHECK(is_near(phase.percentiles[PERCENTILE_99], 30));
	load_phase_release(&phase);
}

static void test_what_was_never_sent_is_counted(void)
{
	struct schedule schedule;
	struct ledger *ledger = xcalloc(1, sizeof *ledger);
	uint64_t due;
	schedule_begin(&schedule, START, 1, 100, 1);
	for (int i = 0; i < 40; i++) {
		CHECK(schedule_take(&schedule, ledger->last_sent = START + 2 * SECOND - 1, &due));
		ledger_add_success(ledger, &schedule, ledger->last_sent, MILLISECOND);
	}
	struct load_phase phase = close_ledger(ledger, &schedule);
	CHECK(load_phase_due(&phase) == 100 && phase.fates[FATE_UNFINISHED] == 60);
	CHECK(phase.asked_rate == 100 && is_near(phase.rate, 20));
	CHECK(is_near(phase.percentiles[PERCENTILE_100], 1.6));

	struct load_phase read;
	json_t *json = load_phase_to_json(&phase);
	CHECK(load_phase_from_json(&read, json) && read.causes.count == 1 && read.causes.items[0].count == 60);
	load_phase_release(&read);
	json_object_set_new(json_object_get(json, "causes"), "never sent", json_integer(59));
	CHECK(!load_phase_from_json(&read, json));
	load_phase_release(&read);
	json_decref(json);
	load_phase_release(&phase);
}

int main(void)
{
	test_percentiles_agree_with_sorting();
	test_each_request_is_taken_once_and_not_early();
	test_the_rate_is_free_of_the_edges();
	test_failures_flatter_nothing();
	test_what_was_never_sent_is_counted();
	return check_finish("counting");
}
