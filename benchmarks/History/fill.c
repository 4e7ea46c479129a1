/* Usage: fill <store> <project> <commits. Adds a run of 1,000 cases for each commit, modelled on the store's first. */
#include <math.h>

#include "base/hash.h"
#include "history/store.h"
#include "process/loop.h"

enum {
	CASES = 1000,
	SIZES = 4,
	RUNS_BETWEEN_STEPS = 400
};

static const int64_t HOUR = INT64_C(3600000000);

static void add_cases(struct record *record)
{
	for (size_t i = 0, real = record->results.count; real && record->results.count < CASES; i++) {
		const struct result *model = &record->results.items[i % real];
		int size = (int)pow(10, (double)(1 + i % SIZES));
		struct result result = {
			.id = xformat("App\\Made%03zuBench::benchWork@size-%d", i / SIZES, size),
			.checksum = xstrdup(model->checksum),
			.values = {900.0 * size + (double)i, 1300.0 * size + (double)i, 64.0 * size},
			.traits = json_pack("{sf}", "size", (double)size),
			.details = json_incref(model->details),
		};
		APPEND(record->results, result);
	}
}

/* Every case steps now and then, one in ten creeps, and the cycles are never the same twice. */
static void move_on(struct record *record, uint64_t run)
{
	for (size_t i = 0; i < record->results.count; i++) {
		double *values = record->results.items[i].values;
		uint64_t chance =
			hash_text(hash_bytes(HASH_START, &run, sizeof run), record->results.items[i].id) >> 16;
		double step = chance % RUNS_BETWEEN_STEPS ? 1 : 0.9 + (double)(chance % 23) / 100;
		double factor = step * (i % 10 ? 1 : 1.0001);
		values[0] = round(values[0] * factor);
		values[1] = round(values[1] * factor * (1 + ((double)(chance % 21) - 10) / 1e4));
		values[2] = round(values[2] * step);
	}
}

static void add_runs(struct store *store, struct record *record, struct error *error)
{
	char line[128];
	size_t added;
	record->facts.started_at -= 2000 * HOUR;
	for (uint64_t run = 0; !error->message && fgets(line, sizeof line, stdin); run++) {
		free(record->facts.commit);
		record->facts.commit = xformat("%.*s", (int)strcspn(line, "\n"), line);
		record->facts.started_at += HOUR;
		move_on(record, run);
		store_add(store, record, &added, error);
	}
}

int main(int count, char **words)
{
	struct error error = {0};
	struct store store = {0};
	struct record record = {0};
	const int64_t model = 1;
	if (count != 3 || !loop_start(&error))
		return 2;
	if (store_open(&store, words[1], words[2], STORE_WRITE, &error) &&
		store_read_run(&store, model, &record, &error) && store_remove_runs(&store, &model, 1, &error)) {
		add_cases(&record);
		add_runs(&store, &record, &error);
	}
	record_release(&record);
	store_close(&store);
	loop_finish();
	bool failed = error.message;
	if (failed)
		fprintf(stderr, "%s\n", error.message);
	error_release(&error);
	return failed;
}
