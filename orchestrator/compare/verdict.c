#include "compare/verdict.h"

#include "process/message.h"

enum status verdict_of_metric(const struct bench_case *bench_case, enum metric metric)
{
	if (!metrics_have(&bench_case->expected, metric) || !metrics_have(&bench_case->measured, metric))
		return STATUS_NEW;
	int64_t expected = bench_case->expected.of[metric];
	int64_t measured = bench_case->measured.of[metric];
	/* What accept would write for this number is right under any tolerance, even none. */
	if ((double)llabs(measured - expected) <= bench_case->allowed[metric] ||
		metric_round(metric, measured) == expected)
		return STATUS_UNCHANGED;
	return measured > expected ? STATUS_SLOWER : STATUS_FASTER;
}

static enum status verdict_of_case(const struct bench_case *bench_case)
{
	if (bench_case->failure)
		return STATUS_NOT_MEASURED;
	bool seen[STATUS_COUNT] = {0};
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		seen[verdict_of_metric(bench_case, metric)] = true;
	if (seen[STATUS_SLOWER] || seen[STATUS_FASTER])
		return seen[STATUS_SLOWER] ? STATUS_SLOWER : STATUS_FASTER;
	return seen[STATUS_UNCHANGED] ? STATUS_UNCHANGED : STATUS_NEW;
}

static bool has_numbers_to_compare(const struct bench_case *bench_case)
{
	return bench_case->expected.present & bench_case->measured.present;
}

static json_t *question_for(const struct bench_case *bench_case)
{
	json_t *question = json_pack("[I]", (json_int_t)bench_case->benchmark->policy);
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		json_array_append_new(question,
			metrics_have(&bench_case->expected, metric) ? json_integer(bench_case->expected.of[metric])
								    : json_null());
	return question;
}

static bool ask_policies(const struct cases *cases, struct suite_process *process, struct error *error)
{
	json_t *questions = json_array();
	for (size_t i = 0; i < cases->count; i++)
		json_array_append_new(questions, question_for(cases->items[i]));
	json_t *answer = suite_process_ask(
		process, message_new("tolerate", json_pack("{so}", "cases", questions)), NULL, NULL, error);
	const json_t *allowed = json_object_get(answer, "allowed");
	for (size_t i = 0; i < cases->count; i++)
		for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
			cases->items[i]->allowed[metric] =
				json_number_value(json_array_get(json_array_get(allowed, i), metric));
	json_decref(answer);
	return !error->message;
}

bool verdict_judge(const struct cases *cases, struct suite_process *process, struct error *error)
{
	struct cases compared = {0};
	for (size_t i = 0; i < cases->count; i++)
		if (has_numbers_to_compare(cases->items[i]))
			APPEND(compared, cases->items[i]);
	bool asked = !compared.count || ask_policies(&compared, process, error);
	for (size_t i = 0; i < cases->count; i++) {
		cases->items[i]->status = verdict_of_case(cases->items[i]);
		cases->items[i]->is_judged = true;
	}
	cases_release(&compared);
	return asked;
}

bool verdict_fails_run(enum status status)
{
	return status == STATUS_SLOWER || status == STATUS_NOT_MEASURED;
}

bool verdict_passes(const struct cases *cases)
{
	for (size_t i = 0; i < cases->count; i++)
		if (verdict_fails_run(cases->items[i]->status))
			return false;
	return true;
}
