/* A profile gives exactly the numbers that were written, or none. */
#include "../check.h"
#include "base/buffer.h"
#include "measure/profile.h"

#include <inttypes.h>

#define EVENTS "events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw sysCount sysTime\n"
#define PART(label) "part: 1\ndesc: Trigger: Client Request: " label "\n"

enum {
	SEEDS = 200
};

static void check_numbers(const char *text, int64_t instructions, int64_t cycles)
{
	struct profile_part part = {0};
	struct error error = {0};
	CHECK(profile_find_part(text, "benchmark", &part, &error));
	CHECK(part.metrics.of[METRIC_INSTRUCTIONS] == instructions);
	CHECK(metrics_have(&part.metrics, METRIC_CYCLES) ? part.metrics.of[METRIC_CYCLES] == cycles : cycles < 0);
	error_release(&error);
}

static void check_refused(const char *text, const char *message)
{
	struct profile_part part;
	struct error error = {0};
	CHECK(!profile_find_part(text, "benchmark", &part, &error));
	CHECK_TEXT(error.message, message);
	error_release(&error);
}

static void test_examples(void)
{
	static const char cut_short[] = "The profile is cut short: it has no totals of the benchmark.";
	static const char unreadable[] = "The profile's totals of the benchmark cannot be read.";
	check_numbers(PART("benchmark") EVENTS "summary: 0\ntotals: 1000 9 9 1 2 3 4 5 6 7 8\n", 1000, 2560);
	check_numbers(PART("benchmark") EVENTS "totals: 1000 9 9 1\n", 1000, 1010);
	check_numbers(PART("benchmark") "events: Ir\ntotals: 5\n", 5, -1);
	check_refused("", cut_short);
	check_refused(PART("benchmark-2") EVENTS "totals: 1\n", cut_short);
	check_refused(PART("benchmark") EVENTS "desc: Trigger: Program termination\ntotals: 1\n", cut_short);
	check_refused(PART("benchmark") "totals: 1\n", unreadable);
	check_refused(PART("benchmark") EVENTS "totals: -1\n", unreadable);
	check_refused(PART("benchmark") EVENTS "totals: 12x\n", unreadable);
	check_refused(PART("benchmark") EVENTS "totals: 1 0 0 0 0 0 99999999999999999999999\n", unreadable);
	check_refused(PART("benchmark") EVENTS "totals: 1\n" PART("benchmark") "totals: 1\n",
		"The profile has the benchmark twice.");
}

struct sample {
	struct buffer text;
	size_t complete_at;
	int64_t instructions;
	int64_t cycles;
};

/* The events come in any order, and the wanted part lies between two others. */
static struct sample make_sample(uint64_t *seed)
{
	static const char *const names[] = {"Ir", "Dr", "I1mr", "D1mr", "D1mw", "ILmr", "DLmr", "DLmw"};
	static const int64_t weights[] = {1, 0, 10, 10, 10, 100, 100, 100};
	struct sample sample = {0};
	struct buffer totals = {0};
	buffer_add(&sample.text, PART("baseline") EVENTS "totals: 7 7 7\n" PART("benchmark") "events:");
	size_t first = random_below(seed, COUNT_OF(names));
	size_t stride = 1 + 2 * (size_t)random_below(seed, COUNT_OF(names) / 2);
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		size_t event = (first + i * stride) % COUNT_OF(names);
		int64_t count = (int64_t)random_below(seed, UINT32_MAX) << random_below(seed, 10);
		buffer_printf(&sample.text, " %s", names[event]);
		buffer_printf(&totals, " %" PRId64, count);
		sample.instructions += event ? 0 : count;
		sample.cycles += count * weights[event];
	}
	buffer_printf(&sample.text, "\nsummary: 0\nfn=(1) totals: 3\n0 1 2\n\ntotals:%s\n", totals.bytes);
	sample.complete_at = sample.text.length;
	buffer_add(&sample.text, "desc: Trigger: Program termination\n" EVENTS "totals: 0\n");
	buffer_release(&totals);
	return sample;
}

static void test_cut_short_at_every_byte(uint64_t seed)
{
	struct sample sample = make_sample(&seed);
	for (size_t length = 0; length <= sample.text.length; length++) {
		char *start = strndup(sample.text.bytes, length);
		if (length < sample.complete_at)
			check_refused(start, "The profile is cut short: it has no totals of the benchmark.");
		else
			check_numbers(start, sample.instructions, sample.cycles);
		free(start);
	}
	buffer_release(&sample.text);
}

static void test_damage_gives_an_error_or_numbers_in_range(uint64_t seed)
{
	struct sample sample = make_sample(&seed);
	for (int round = 0; round < 30; round++) {
		struct profile_part part;
		struct error error = {0};
		sample.text.bytes[random_below(&seed, (uint32_t)sample.text.length)] = "9 \n-\xFF"[round % 5];
		if (profile_find_part(sample.text.bytes, "benchmark", &part, &error))
			CHECK(part.metrics.of[METRIC_CYCLES] >= 0 && part.metrics.of[METRIC_CYCLES] <= METRIC_LIMIT);
		else
			CHECK(error.message);
		error_release(&error);
	}
	buffer_release(&sample.text);
}

int main(void)
{
	test_examples();
	for (uint64_t seed = 1; seed <= SEEDS; seed++) {
		test_cut_short_at_every_byte(seed);
		test_damage_gives_an_error_or_numbers_in_range(seed);
	}
	return check_finish("profile");
}
