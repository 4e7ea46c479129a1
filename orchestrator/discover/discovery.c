#include "discover/discovery.h"

#include <limits.h>

#include "base/files.h"
#include "base/path.h"
#include "base/text.h"
#include "discover/find.h"
#include "discover/phpbench.h"
#include "discover/sizes.h"
#include "process/message.h"

/* php-lib/Suite/Benchmark.php repeats the limits of names, to stop a provider early. */
enum {
	MOST_CASES = 1000000,
	LONGEST_NAME = 4096,
	MOST_NAME_BYTES = 128 << 20, /* so that the results of any suite fit in a file that can be read */
	MOST_MISTAKES_SHOWN = 20
};

/* Benchmarks and cases come as lists, since the keys of objects would be most of what is parsed. */
enum {
	BENCHMARK_NUMBER,
	BENCHMARK_METHOD,
	BENCHMARK_LINE,
	BENCHMARK_POLICY,
	BENCHMARK_CASES,
	BENCHMARK_DETAILS /* an object of what few benchmarks have, or null */
};

enum {
	CASE_NAME,
	CASE_EXPECTED, /* one for each metric */
	CASE_PLACE = CASE_EXPECTED + METRIC_COUNT /* of those numbers, if it is not the method */
};

/* What the benchmarks of one message share. */
struct batch {
	char *file;
	char *real_file;
	json_t *plan;
	bool needs_scratch;
};

struct discovery {
	struct suite *suite;
	struct suite_process *process;
	struct strings mistakes;
	size_t name_bytes;
	json_t *files_with_benchmarks; /* a set of real paths */
};

void discovery_default_paths(const struct configuration *configuration, struct strings *paths)
{
	strings_extend(paths, &configuration->paths);
	if (paths->count && !configuration->is_phpbench_by_default)
		return;
	char *benchmarks = path_join(configuration->directory, "benchmarks");
	const char *usual = directory_exists(benchmarks) ? benchmarks : configuration->directory;
	if (paths->count)
		phpbench_add_tallys_own(paths, usual);
	else
		strings_add(paths, usual);
	free(benchmarks);
}

/* Takes the mistake. One in a parent class is found again for each child. */
static void note_mistake(struct discovery *discovery, char *mistake)
{
	if (discovery->mistakes.count <= MOST_MISTAKES_SHOWN && !strings_contain(&discovery->mistakes, mistake))
		strings_add(&discovery->mistakes, mistake);
	free(mistake);
}

static void note_problem(struct discovery *discovery, const struct benchmark *benchmark, const char *problem)
{
	note_mistake(discovery,
		xformat("%s:%d: %s(): %s", path_shown(benchmark->declared_in), benchmark->line, benchmark->name,
			problem));
}

static char *make_id(const struct benchmark *benchmark, const json_t *data_set)
{
	struct buffer id = {0};
	buffer_add(&id, benchmark->name);
	if (json_is_string(data_set)) {
		struct buffer name = {0};
		buffer_add(&name, "@");
		message_decode(&name, data_set);
		text_escape(&id, name.bytes, name.length, TEXT_NAME);
		buffer_release(&name);
	}
	return buffer_detach(&id);
}

static void read_expected(struct discovery *discovery, struct bench_case *bench_case, const json_t *described)
{
	const json_t *place = json_array_get(described, CASE_PLACE);
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++) {
		const json_t *written = json_array_get(described, CASE_EXPECTED + metric);
		if (!json_is_string(written))
			continue;
		char *text = message_text(written);
		struct error error = {0};
		int64_t value;
		if (metric_parse(metric, text, &value, &error)) {
			metrics_set(&bench_case->expected, metric, value);
		} else {
			char *location = message_location(place);
			if (!location)
				location = xformat(
					"%s:%d", path_shown(bench_case->expected_in), bench_case->expected_line);
			note_mistake(discovery,
				xformat("%s: %s: %s: %s", location, bench_case->id, metric_names[metric],
					error.message));
			free(location);
		}
		error_release(&error);
		free(text);
	}
}

static bool add_case(
	struct discovery *discovery, struct benchmark *benchmark, const json_t *described, struct error *error)
{
	if (discovery->suite->cases.count == MOST_CASES)
		return error_set(error, "The suite has more cases than the limit of %d.", MOST_CASES);
	json_t *name = json_array_get(described, CASE_NAME);
	struct bench_case *bench_case = xcalloc(1, sizeof *bench_case);
	bench_case->benchmark = benchmark;
	bench_case->data_set = json_is_string(name) ? json_incref(name) : NULL;
	bench_case->id = make_id(benchmark, name);
	APPEND(benchmark->cases, bench_case);
	APPEND(discovery->suite->cases, bench_case);
	const json_t *place = json_array_get(described, CASE_PLACE);
	bool is_external =
		json_is_true(json_object_get(place, "isExternal")) && json_is_string(json_object_get(place, "file"));
	bench_case->expected_in = is_external ? message_string(place, "file") : xstrdup(benchmark->declared_in);
	bench_case->expected_line = is_external ? (int)message_integer(place, "line") : benchmark->line;
	read_expected(discovery, bench_case, described);
	if (strlen(bench_case->id) > LONGEST_NAME) {
		char *problem = xformat("A case's ID is longer than the limit of %d bytes.", LONGEST_NAME);
		note_problem(discovery, benchmark, problem);
		free(problem);
	}
	return (discovery->name_bytes += strlen(bench_case->id)) <= MOST_NAME_BYTES ||
		error_set(error, "The IDs of the suite's cases are together longer than the limit of %d MiB.",
			MOST_NAME_BYTES >> 20);
}

static void read_complexity(struct discovery *discovery, struct benchmark *benchmark, const json_t *message)
{
	struct strings problems = {0};
	sizes_read(benchmark, message, &problems);
	for (size_t i = 0; i < problems.count; i++)
		note_problem(discovery, benchmark, problems.items[i]);
	strings_release(&problems);
	if (benchmark->complexity)
		benchmark->complexity->plain_policy = (size_t)message_integer(message, "plainPolicy");
}

static char *name_of(const json_t *plan)
{
	struct buffer name = {0};
	message_decode(&name, json_object_get(plan, "class"));
	buffer_add(&name, "::");
	message_decode(&name, json_object_get(plan, json_object_get(plan, "name") ? "name" : "method"));
	char *escaped = text_escaped(name.bytes, TEXT_LINE);
	buffer_release(&name);
	return escaped;
}

/* All that a worker needs to know, so that it reads no attributes. */
static json_t *make_plan(const struct batch *batch, json_t *method, const json_t *details)
{
	json_t *plan = json_copy(batch->plan);
	json_object_set_nocheck(plan, "method", method);
	json_object_update(plan, json_object_get(details, "plan"));
	return plan;
}

static bool is_benchmark(const json_t *described)
{
	return message_is_count(json_array_get(described, BENCHMARK_NUMBER), MOST_CASES) &&
		json_is_string(json_array_get(described, BENCHMARK_METHOD)) &&
		message_is_count(json_array_get(described, BENCHMARK_LINE), INT_MAX) &&
		json_array_size(json_array_get(described, BENCHMARK_CASES));
}

static bool add_benchmark(
	struct discovery *discovery, const struct batch *batch, const json_t *described, struct error *error)
{
	if (!is_benchmark(described))
		return suite_process_refuse_message(error);
	const json_t *details = json_array_get(described, BENCHMARK_DETAILS);
	char *declared_in = message_string(details, "declaredIn");
	struct benchmark *benchmark = xcalloc(1, sizeof *benchmark);
	APPEND(discovery->suite->benchmarks, benchmark);
	benchmark->number = (size_t)json_integer_value(json_array_get(described, BENCHMARK_NUMBER));
	benchmark->plan = make_plan(batch, json_array_get(described, BENCHMARK_METHOD), details);
	benchmark->name = name_of(benchmark->plan);
	benchmark->file = xstrdup(batch->file);
	benchmark->declared_in = declared_in ? declared_in : xstrdup(batch->real_file);
	benchmark->line = (int)json_integer_value(json_array_get(described, BENCHMARK_LINE));
	benchmark->policy = (size_t)json_integer_value(json_array_get(described, BENCHMARK_POLICY));
	benchmark->needs_scratch = batch->needs_scratch;
	benchmark->pace = json_incref(json_object_get(details, "pace"));
	benchmark->skip_reason = message_string(details, "skip");
	benchmark->params_problem = message_string(details, "paramsProblem");
	message_strings(details, "assertions", &benchmark->assertions);
	message_strings(details, "groups", &benchmark->groups);

	const json_t *cases = json_array_get(described, BENCHMARK_CASES);
	for (size_t i = 0; i < json_array_size(cases); i++)
		if (!add_case(discovery, benchmark, json_array_get(cases, i), error))
			return false;
	const json_t *parameters = json_object_get(details, "parameters");
	for (size_t i = 0; i < benchmark->cases.count; i++)
		if (json_is_object(json_array_get(parameters, i)))
			benchmark->cases.items[i]->parameters = json_incref(json_array_get(parameters, i));
	const json_t *values = json_object_get(details, "values");
	for (size_t i = 0; i < benchmark->cases.count; i++)
		if (json_is_string(json_array_get(values, i)))
			benchmark->cases.items[i]->values = json_incref(json_array_get(values, i));
	read_complexity(discovery, benchmark, details);
	const json_t *stale = json_object_get(details, "stale");
	for (size_t i = 0; i < json_array_size(stale); i++)
		strings_take(&benchmark->stale, make_id(benchmark, json_array_get(stale, i)));
	return true;
}

static bool add_batch(struct discovery *discovery, const json_t *message, struct error *error)
{
	struct batch batch = {
		.file = message_string(message, "file"),
		.real_file = message_string(message, json_object_get(message, "realFile") ? "realFile" : "file"),
		.plan = json_object_get(message, "plan"),
		.needs_scratch = json_is_true(json_object_get(message, "needsScratch")),
	};
	bool added =
		(batch.file && batch.real_file && json_is_object(batch.plan)) || suite_process_refuse_message(error);
	if (added)
		json_object_set_new_nocheck(discovery->files_with_benchmarks, batch.real_file, json_true());
	const json_t *list = json_object_get(message, "list");
	for (size_t i = 0; added && i < json_array_size(list); i++)
		added = add_benchmark(discovery, &batch, json_array_get(list, i), error);
	free(batch.real_file);
	free(batch.file);
	return added;
}

static bool listen_to_suite(const json_t *message, void *context, struct error *error)
{
	struct discovery *discovery = context;
	if (message_is(message, "mistake"))
		note_mistake(discovery, suite_process_problem(message));
	else if (message_is(message, "note") && json_is_string(json_object_get(message, "message")))
		strings_take(&discovery->suite->notes, message_string(message, "message"));
	else if (message_is(message, "paths"))
		link_send(&discovery->process->child.link, sizes_paths(message));
	return !message_is(message, "benchmarks") || add_batch(discovery, message, error);
}

/* Sorted and each once, so that the order of the cases does not depend on how the paths were given. */
static json_t *encode_files(const struct strings *found, size_t path_count)
{
	struct strings all = {0};
	for (size_t i = 0; i < path_count; i++)
		strings_extend(&all, &found[i]);
	strings_sort(&all);
	json_t *files = json_array();
	for (size_t i = 0; i < all.count; i++)
		if (!i || strcmp(all.items[i], all.items[i - 1]) != 0)
			json_array_append_new(files, message_encode(all.items[i]));
	strings_release(&all);
	return files;
}

static json_t *encode_named_files(const struct strings *paths, const struct strings *found)
{
	json_t *named = json_array();
	for (size_t i = 0; i < paths->count; i++)
		if (found[i].count == 1 && !directory_exists(paths->items[i]))
			json_array_append_new(named, message_encode(found[i].items[0]));
	return named;
}

static bool has_known_policies(const struct benchmark *benchmark, const struct suite *suite)
{
	return benchmark->policy < suite->policies.count &&
		(!benchmark->complexity || benchmark->complexity->plain_policy < suite->policies.count);
}

static void load(struct discovery *discovery, const struct configuration *configuration, json_t *files, json_t *named)
{
	struct error error = {0};
	const struct strings *params = configuration->params;
	json_t *members = json_pack("{so so so so sb}", "bootstrap", message_encode(configuration->bootstrap), "on",
		message_encode(configuration->on), "files", files, "params",
		params ? message_encode_all(params) : json_array(), "describesDataSets",
		configuration->describes_data_sets);
	json_object_set_new(members, "named", named);
	if (configuration->chains)
		json_object_set_new(members, "chains", message_encode_all(configuration->chains));
	json_t *answer = suite_process_ask(
		discovery->process, message_new("discover", members), listen_to_suite, discovery, &error);
	message_strings(answer, "policies", &discovery->suite->policies);
	for (size_t i = 0; answer && i < discovery->suite->benchmarks.count; i++)
		if (!has_known_policies(discovery->suite->benchmarks.items[i], discovery->suite))
			suite_process_refuse_message(&error);
	if (error.message)
		strings_add(&discovery->mistakes, error.message);
	json_decref(answer);
	error_release(&error);
}

static void require_benchmarks(struct discovery *discovery, const char *path, const struct strings *files)
{
	for (size_t i = 0; i < files->count; i++) {
		char *real = realpath(files->items[i], NULL);
		bool has_benchmarks = real && json_object_get(discovery->files_with_benchmarks, real);
		free(real);
		if (has_benchmarks)
			return;
	}
	note_mistake(discovery,
		xformat("There are no benchmarks in %s. A benchmark is a public method like benchSort() "
			"of a class like SortBench, in the file SortBench.php.",
			strcmp(path_shown(path), ".") == 0 ? "the working directory" : path_shown(path)));
}

static void join_mistakes(const struct strings *mistakes, struct error *error)
{
	struct buffer all = {0};
	for (size_t i = 0; i < mistakes->count; i++)
		buffer_printf(
			&all, "%s%s", i ? "\n" : "", i == MOST_MISTAKES_SHOWN ? "There are more." : mistakes->items[i]);
	if (mistakes->count)
		error_note(error, "%s", all.bytes);
	buffer_release(&all);
}

/* A search must not wander into downloaded results and run what it finds there. */
static bool find_outside(
	const struct configuration *configuration, const char *path, struct strings *files, struct error *error)
{
	const char *results = configuration->results;
	char *real_results = results ? realpath(results, NULL) : NULL;
	char *real_path = real_results ? realpath(path, NULL) : NULL;
	bool is_foreign = real_path && !path_within(real_path, real_results);
	find_benchmark_files(path, is_foreign ? real_results : NULL,
		configuration->reads_phpbench ? FIND_PHP_FILES : FIND_BENCH_FILES, files, error);
	for (size_t i = 0; is_foreign && i < files->count; i++)
		if (path_within(files->items[i], real_results))
			error_note(error,
				"%s lies among the results, so it is not loaded. Name the paths of the benchmarks.",
				path_shown(files->items[i]));
	free(real_path);
	free(real_results);
	return !error->message;
}

bool discovery_run(struct suite *suite, struct suite_process *process, const struct configuration *configuration,
	const struct strings *paths, struct error *error)
{
	struct discovery discovery = {.suite = suite, .process = process, .files_with_benchmarks = json_object()};
	struct strings *found = xcalloc(paths->count, sizeof *found);
	bool readable = true;
	for (size_t i = 0; readable && i < paths->count; i++)
		readable = find_outside(configuration, paths->items[i], &found[i], error);
	if (readable)
		load(&discovery, configuration, encode_files(found, paths->count), encode_named_files(paths, found));
	for (size_t i = 0; i < paths->count; i++) {
		if (readable && !discovery.mistakes.count && !configuration->chains)
			require_benchmarks(&discovery, paths->items[i], &found[i]);
		strings_release(&found[i]);
	}
	join_mistakes(&discovery.mistakes, error);
	strings_release(&discovery.mistakes);
	json_decref(discovery.files_with_benchmarks);
	free(found);
	return !error->message;
}
