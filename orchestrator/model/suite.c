#include "model/suite.h"

const struct status_names status_names[STATUS_COUNT] = {
	[STATUS_SLOWER] = {"slower", "slower", 'S'},
	[STATUS_NOT_MEASURED] = {"not-measured", "not measured", 'E'},
	[STATUS_FASTER] = {"faster", "faster", 'F'},
	[STATUS_NEW] = {"new", "new", 'N'},
	[STATUS_SKIPPED] = {"skipped", "skipped", '-'},
	[STATUS_UNCHANGED] = {"unchanged", "unchanged", '.'},
};

static void case_free(struct bench_case *bench_case)
{
	free(bench_case->id);
	json_decref(bench_case->data_set);
	json_decref(bench_case->parameters);
	json_decref(bench_case->values);
	free(bench_case->expected_in);
	case_release_result(bench_case);
	call_profile_free(bench_case->earlier_profile);
	explanation_free(bench_case->explanation);
	free(bench_case);
}

static void benchmark_free(struct benchmark *benchmark)
{
	for (size_t i = 0; i < benchmark->cases.count; i++)
		case_free(benchmark->cases.items[i]);
	cases_release(&benchmark->cases);
	free(benchmark->name);
	free(benchmark->checksum);
	free(benchmark->file);
	free(benchmark->declared_in);
	json_decref(benchmark->plan);
	json_decref(benchmark->pace);
	strings_release(&benchmark->groups);
	strings_release(&benchmark->assertions);
	free(benchmark->skip_reason);
	free(benchmark->params_problem);
	if (benchmark->complexity)
		expression_release(&benchmark->complexity->formula);
	free(benchmark->complexity);
	strings_release(&benchmark->stale);
	free(benchmark);
}

void suite_release(struct suite *suite)
{
	for (size_t i = 0; i < suite->benchmarks.count; i++)
		benchmark_free(suite->benchmarks.items[i]);
	free(suite->benchmarks.items);
	cases_release(&suite->cases);
	strings_release(&suite->policies);
	strings_release(&suite->notes);
	*suite = (struct suite){0};
}

static void drop_complexity(struct benchmark *benchmark)
{
	if (!benchmark->complexity)
		return;
	benchmark->policy = benchmark->complexity->plain_policy;
	expression_release(&benchmark->complexity->formula);
	free(benchmark->complexity);
	benchmark->complexity = NULL;
}

void suite_forget_expectations(struct suite *suite)
{
	for (size_t i = 0; i < suite->benchmarks.count; i++) {
		drop_complexity(suite->benchmarks.items[i]);
		strings_release(&suite->benchmarks.items[i]->stale);
	}
	for (size_t i = 0; i < suite->cases.count; i++)
		suite->cases.items[i]->expected = (struct metrics){0};
}

void cases_release(struct cases *cases)
{
	free(cases->items);
	*cases = (struct cases){0};
}

size_t cases_count_status(const struct cases *cases, enum status status)
{
	size_t count = 0;
	for (size_t i = 0; i < cases->count; i++)
		count += cases->items[i]->status == status;
	return count;
}

struct bench_case case_stand_in(const struct bench_case *original)
{
	return (struct bench_case){.id = original->id,
		.benchmark = original->benchmark,
		.data_set = original->data_set,
		.values = original->values};
}

void case_release_result(struct bench_case *bench_case)
{
	free(bench_case->failure);
	free(bench_case->output);
	footprint_release(&bench_case->footprint);
	call_profile_free(bench_case->profile);
	bench_case->failure = bench_case->output = NULL;
	bench_case->profile = NULL;
	bench_case->measured = (struct metrics){0};
}

void case_take_result(struct bench_case *to, struct bench_case *from)
{
	case_release_result(to);
	to->measured = from->measured;
	to->system_calls = from->system_calls;
	to->waiting_percent = from->waiting_percent;
	to->failure = from->failure;
	to->output = from->output;
	to->profile = from->profile;
	from->failure = from->output = NULL;
	from->profile = NULL;
}

void case_fail(struct bench_case *bench_case, const char *format, ...)
{
	bench_case->measured = (struct metrics){0};
	if (bench_case->failure)
		return;
	va_list arguments;
	va_start(arguments, format);
	bench_case->failure = xvformat(format, arguments);
	va_end(arguments);
}
