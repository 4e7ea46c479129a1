/* Shards hold every case once, are balanced, keep a complexity class together, and ignore the order of the files. */
#include "../check.h"

#include <sys/param.h>

#include "schedule/shard.h"

enum {
	BENCHMARKS = 12,
	MOST_CASES = 5,
	MOST_SHARDS_TRIED = 7,
	ROUNDS = 300,
	HEAVIEST = 1000
};

struct sample {
	struct benchmark benchmarks[BENCHMARKS];
	struct bench_case cases[BENCHMARKS][MOST_CASES];
	size_t counts[BENCHMARKS];
	char names[BENCHMARKS][MOST_CASES][8];
};

static void generate(struct sample *sample, uint64_t *seed)
{
	for (size_t b = 0; b < BENCHMARKS; b++) {
		struct benchmark *benchmark = &sample->benchmarks[b];
		benchmark->name = sample->names[b][0];
		/* Sharding only asks whether there is one. */
		benchmark->complexity = b && random_below(seed, 6) == 0 ? (void *)sample : NULL;
		sample->counts[b] = 1 + random_below(seed, MOST_CASES);
		for (size_t c = 0; c < sample->counts[b]; c++) {
			struct bench_case *bench_case = &sample->cases[b][c];
			snprintf(sample->names[b][c], sizeof sample->names[b][c], "%c@%c", (int)('a' + b),
				(int)('0' + c));
			*bench_case = (struct bench_case){.id = sample->names[b][c], .benchmark = benchmark};
			if (!b || (!benchmark->complexity && random_below(seed, 5)))
				metrics_set(&bench_case->expected, METRIC_INSTRUCTIONS,
					b ? 100 * (1 + random_below(seed, 10)) : HEAVIEST);
		}
	}
}

/* Adds the shard's index to each of its cases' `expected_line`, and returns its weight. */
static int64_t mark_shard(struct sample *sample, struct shard shard, bool is_reversed)
{
	struct cases cases = {0};
	for (size_t i = 0; i < BENCHMARKS; i++) {
		size_t b = is_reversed ? BENCHMARKS - 1 - i : i;
		for (size_t c = 0; c < sample->counts[b]; c++)
			APPEND(cases, &sample->cases[b][c]);
	}
	shard_select(&cases, shard);
	int64_t weight = 0;
	for (size_t i = 0; i < cases.count; i++) {
		struct bench_case *bench_case = cases.items[i];
		if (is_reversed)
			CHECK(bench_case->expected_line == (int)shard.index);
		else
			CHECK(!bench_case->expected_line);
		bench_case->expected_line = (int)shard.index;
		weight += bench_case->expected.present ? bench_case->expected.of[METRIC_INSTRUCTIONS] : HEAVIEST;
	}
	cases_release(&cases);
	return weight;
}

static void check_round(uint64_t seed)
{
	struct sample sample = {0};
	generate(&sample, &seed);
	unsigned total = 1 + random_below(&seed, MOST_SHARDS_TRIED);
	int64_t lightest = INT64_MAX;
	int64_t heaviest = 0;
	for (unsigned index = 1; index <= total; index++) {
		int64_t weight = mark_shard(&sample, (struct shard){index, total}, false);
		CHECK(weight == mark_shard(&sample, (struct shard){index, total}, true));
		lightest = MIN(lightest, weight);
		heaviest = MAX(heaviest, weight);
	}
	int64_t largest_unit = HEAVIEST;
	for (size_t b = 0; b < BENCHMARKS; b++) {
		bool stays_together = sample.benchmarks[b].complexity;
		largest_unit = MAX(largest_unit, stays_together * HEAVIEST * (int64_t)sample.counts[b]);
		for (size_t c = 0; c < sample.counts[b]; c++)
			CHECK(sample.cases[b][c].expected_line &&
				(!stays_together ||
					sample.cases[b][c].expected_line == sample.cases[b][0].expected_line));
	}
	CHECK(heaviest - lightest <= largest_unit);
}

int main(void)
{
	for (uint64_t seed = 0; seed < ROUNDS; seed++)
		check_round(seed);
	return check_finish("shard");
}
