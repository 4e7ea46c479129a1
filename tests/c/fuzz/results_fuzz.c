/* Results that are accepted have only numbers in range, and say the same when they are written and read again. */
#include "base/text.h"
#include "fuzz.h"
#include "history/kept.h"
#include "json_mutator.h"
#include "results/environment.h"
#include "results/explanation_json.h"
#include "results/file.h"
#include "results/lock.h"

static bool parse(struct results_file *file, const struct buffer *text)
{
	struct error error = {0};
	return fuzz_outcome(results_parse(file, text, 0, &error), &error);
}

static size_t values_in(json_t *parent)
{
	const char *key;
	json_t *value;
	size_t count = 1;
	json_object_foreach (parent, key, value)
		count += values_in(value);
	for (size_t i = 0; i < json_array_size(parent); i++)
		count += values_in(json_array_get(parent, i));
	return count;
}

static void read_cases(const struct results_file *file, struct benchmark *benchmark)
{
	const char *id;
	json_t *entry;
	json_object_foreach (file->cases, id, entry) {
		struct bench_case *bench_case = xcalloc(1, sizeof *bench_case);
		bench_case->id = xstrdup(id);
		APPEND(benchmark->cases, bench_case);
		results_fill_case(bench_case, entry);
		unsigned present = bench_case->measured.present;
		REQUIRE(bench_case->failure ? !present
					    : (present & file->selection.metrics) == file->selection.metrics);
		for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
			REQUIRE(bench_case->measured.of[metric] >= 0 &&
				bench_case->measured.of[metric] <= METRIC_LIMIT);
		REQUIRE(bench_case->system_calls >= 0 && bench_case->system_calls <= METRIC_LIMIT);
		REQUIRE(bench_case->waiting_percent >= 0 && bench_case->waiting_percent <= 100);
	}
}

static void check_same_explanation(const struct explanation *first, const struct explanation *again)
{
	REQUIRE(again && first->count <= MOST_EXPLAINING_FUNCTIONS && first->metric != METRIC_MEMORY);
	json_t *one = explanation_to_json(first), *other = explanation_to_json(again);
	REQUIRE(json_equal(one, other));
	json_decref(one);
	json_decref(other);
	for (size_t i = 0; i < first->count; i++)
		REQUIRE(text_is_harmless(first->functions[i].name) && !strchr(first->functions[i].name, '\n'));
}

static void check_round_trip(const struct results_file *file, const struct cases *cases)
{
	struct buffer text = {0};
	struct results_file twin = {0};
	results_encode(&text, file->identity, file->shard, file->cases ? cases : NULL, NULL);
	REQUIRE(parse(&twin, &text) && json_equal(twin.identity, file->identity));
	REQUIRE(twin.shard.index == file->shard.index && !twin.cases == !file->cases);
	REQUIRE(json_object_size(twin.cases) == cases->count);
	for (size_t i = 0; i < cases->count; i++) {
		const struct bench_case *first = cases->items[i];
		struct bench_case again = {0};
		results_fill_case(&again, json_object_get(twin.cases, first->id));
		REQUIRE(!again.failure == !first->failure && again.measured.present == first->measured.present);
		REQUIRE(memcmp(again.measured.of, first->measured.of, sizeof again.measured.of) == 0);
		if (first->explanation && !first->failure)
			check_same_explanation(first->explanation, again.explanation);
		explanation_free(again.explanation);
		free(again.failure);
		free(again.output);
	}
	results_file_release(&twin);
	buffer_release(&text);
}

static void check_accepted(const struct results_file *file)
{
	REQUIRE(file->shard.index >= 1 && file->shard.index <= file->shard.total && file->shard.total <= MOST_SHARDS);
	REQUIRE(file->values >= values_in(file->root) && results_agree(file, file));
	char *path = results_path("/kept", file->selection.name, file->shard);
	REQUIRE(strrchr(path, '/') == path + strlen("/kept") && results_is_file_name(basename(path)));
	free(path);

	struct suite suite = {0};
	struct benchmark *benchmark = xcalloc(1, sizeof *benchmark);
	APPEND(suite.benchmarks, benchmark);
	read_cases(file, benchmark);
	check_round_trip(file, &benchmark->cases);
	suite_release(&suite);

	struct strings changes = {0};
	json_t *here = json_pack("{ss ss}", "php", "8.2.0 NTS", "extensions", "core json");
	const json_t *there = json_object_get(file->identity, "environment");
	environment_compare(here, there, &changes);
	REQUIRE((changes.count == 0) == json_equal(here, there));
	json_decref(here);
	strings_release(&changes);
}

static void check_import(const struct results_file *file)
{
	struct piece piece = {0};
	struct error error = {0};
	if (file->cases && fuzz_outcome(piece_of_results(&piece, file, 1, &error), &error))
		REQUIRE(piece.source && !run_facts_flaw(&piece.record.facts));
	piece_release(&piece);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct buffer text = {0};
	struct results_file file = {0};
	buffer_append(&text, (const char *)bytes, length);
	if (parse(&file, &text)) {
		REQUIRE(!memchr(bytes, '\0', length));
		check_accepted(&file);
		check_import(&file);
	}
	results_file_release(&file);
	buffer_release(&text);
	return 0;
}
