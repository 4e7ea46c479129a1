#include "history/revival.h"

#include <inttypes.h>
#include <math.h>

#include "base/path.h"
#include "results/file.h"
#include "results/timing_file.h"

static char *copy_text(const json_t *object, const char *key)
{
	const char *text = json_string_value(json_object_get(object, key));
	return xstrdup_or_null(text);
}

char *traits_file(const json_t *traits, const char *directory)
{
	const char *file = json_string_value(json_object_get(traits, "file"));
	return file ? path_join(directory, file) : NULL;
}

/* A result that was imported or replayed may never have been judged. */
static enum status read_status(const struct bench_case *bench_case, const json_t *details)
{
	const char *key = json_string_value(json_object_get(details, "status"));
	for (enum status status = 0; key && status < STATUS_COUNT; status++)
		if (strcmp(key, status_names[status].key) == 0)
			return status;
	return bench_case->measured.present ? STATUS_NEW : STATUS_NOT_MEASURED;
}

static void set_number(struct metrics *metrics, enum metric metric, double value)
{
	if (value >= 0 && value <= (double)METRIC_LIMIT)
		metrics_set(metrics, metric, llround(value));
}

static void read_numbers(struct bench_case *bench_case, const struct result *result)
{
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++) {
		const char *name = metric_names[metric];
		const json_t *expected = json_object_get(json_object_get(result->details, "expected"), name);
		set_number(&bench_case->measured, metric, result->values[metric]);
		set_number(&bench_case->expected, metric, json_is_number(expected) ? json_number_value(expected) : NAN);
		bench_case->allowed[metric] =
			fmax(json_number_value(json_object_get(json_object_get(result->details, "allowed"), name)), 0);
	}
}

static struct bench_case *revive_case(struct benchmark *benchmark, const struct result *result, const char *directory)
{
	struct bench_case *bench_case = xcalloc(1, sizeof *bench_case);
	*bench_case = (struct bench_case){
		.id = xstrdup(result->id),
		.benchmark = benchmark,
		.expected_in = traits_file(result->traits, directory),
		.expected_line = (int)json_integer_value(json_object_get(result->traits, "line")),
	};
	results_fill_case(bench_case, result->details);
	read_numbers(bench_case, result);
	bench_case->status = read_status(bench_case, result->details);
	benchmark->skip_reason = copy_text(result->details, "skipReason");
	if (bench_case->status == STATUS_NOT_MEASURED)
		case_fail(bench_case, "The history does not say why.");
	return bench_case;
}

void revive_counts(struct suite *suite, const struct record *record, const char *directory)
{
	for (size_t i = 0; i < record->results.count; i++) {
		struct benchmark *benchmark = xcalloc(1, sizeof *benchmark);
		struct bench_case *bench_case = revive_case(benchmark, &record->results.items[i], directory);
		APPEND(benchmark->cases, bench_case);
		APPEND(suite->benchmarks, benchmark);
		APPEND(suite->cases, bench_case);
	}
}

bool revive_times(struct timed_run *run, const struct record *record, struct error *error)
{
	const struct run_facts *facts = &record->facts;
	struct error problem = {0};
	json_t *cases = json_array();
	for (size_t i = 0; i < record->results.count; i++) {
		const struct result *result = &record->results.items[i];
		json_t *entry = result->details ? json_copy(result->details) : json_object();
		json_object_set_new(entry, "id", json_string(result->id));
		json_array_append_new(cases, entry);
	}
	json_t *root = json_pack("{ss si sO? so so}", "format", TIMING_FILE_FORMAT, "version", TIMING_FILE_VERSION,
		"environment", facts->environment, "machine",
		facts->machine ? json_incref(facts->machine) : json_pack("{ss}", "cpu", "unknown"), "cases", cases);
	if (!timed_run_from_json(run, root, &problem))
		error_note(error, "Run %" PRId64 " of the history %s.", facts->id, problem.message);
	json_decref(root);
	error_release(&problem);
	return !error->message;
}
