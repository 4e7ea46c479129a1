/* Whatever the suite process sends, each stage that listens to it fails with a reason or leaves a sound suite. */
#include <math.h>
#include <signal.h>
#include <unistd.h>

#include "accept/accept.h"
#include "base/text.h"
#include "compare/complexity.h"
#include "compare/verdict.h"
#include "discover/configure.h"
#include "discover/discovery.h"
#include "discover/filter.h"
#include "fuzz.h"
#include "json_mutator.h"
#include "model/formula.h"

/* It has said all that it will, so nothing waits for it. */
static void open_process(struct suite_process *process, const uint8_t *bytes, size_t length)
{
	int ends[LINK_ENDS];
	struct error error = {0};
	signal(SIGPIPE, SIG_IGN);
	REQUIRE(link_open(&process->child.link, ends, &error));
	for (int i = 0; i < LINK_ENDS; i++)
		close(ends[i]);
	process->child.ending.happened = true;
	buffer_append(&process->child.link.received, (const char *)bytes, length);
}

static void close_process(struct suite_process *process)
{
	link_close(&process->child.link);
	free(process->activity);
	uv_run(uv_default_loop(), UV_RUN_DEFAULT);
}

static void check_case(const struct suite *suite, const struct bench_case *bench_case)
{
	const struct benchmark *benchmark = bench_case->benchmark;
	json_t *id = json_string(bench_case->id);
	REQUIRE(id && !strchr(bench_case->id, '\n') && text_starts_with(bench_case->id, benchmark->name));
	json_decref(id);
	REQUIRE(bench_case->expected_in && benchmark->file && benchmark->declared_in && benchmark->plan);
	REQUIRE(benchmark->policy < suite->policies.count);
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		REQUIRE(bench_case->expected.of[metric] >= 0 && bench_case->expected.of[metric] <= METRIC_LIMIT);
	const struct complexity *complexity = benchmark->complexity;
	if (!complexity)
		return;
	REQUIRE(isfinite(bench_case->size) && formula_is_positive(&complexity->formula, bench_case->size));
	REQUIRE(complexity->base->size >= 0 && complexity->base->size < complexity->largest->size);
	REQUIRE(complexity->base->size <= bench_case->size && bench_case->size <= complexity->largest->size);
}

static bool judge_and_accept(const struct suite *suite, struct suite_process *process, struct error *error)
{
	struct cases selected = {0};
	struct strings filters = {0};
	struct acceptance acceptance = {0};
	strings_add(&filters, "/./");
	bool passed = filter_cases(&selected, suite, &filters, process, error);
	complexity_add_bases(&selected);
	for (size_t i = 0; i < selected.count; i++)
		metrics_set(&selected.items[i]->measured, METRIC_INSTRUCTIONS, (int64_t)(1000 * (i + 1)));
	passed = passed && verdict_judge(&selected, process, error);
	for (size_t i = 0; passed && i < selected.count; i++)
		REQUIRE(selected.items[i]->is_judged && selected.items[i]->expected.of[METRIC_INSTRUCTIONS] >= 0);
	/* This only plans the changes: no file is written. */
	passed = passed && accept_plan(&acceptance, &selected, false, process, error);
	acceptance_release(&acceptance);
	strings_release(&filters);
	cases_release(&selected);
	return passed;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct suite_process process = {0};
	struct configuration configuration = {.directory = xstrdup("/no-such-project")};
	struct suite suite = {0};
	struct error error = {0};
	open_process(&process, bytes, length);
	bool found = configuration_read(&configuration, &process, &error) &&
		discovery_run(&suite, &process, &configuration, &(struct strings){0}, &error);
	REQUIRE(!found || (configuration.native_seconds > 0 && configuration.counted_seconds > 0));
	for (size_t i = 0; found && i < suite.cases.count; i++)
		check_case(&suite, suite.cases.items[i]);
	fuzz_outcome(found && judge_and_accept(&suite, &process, &error), &error);
	suite_release(&suite);
	configuration_release(&configuration);
	close_process(&process);
	return 0;
}
