#include "compare/tolerance.h"

#include "process/message.h"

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

bool tolerance_ask(const struct cases *cases, struct suite_process *process, struct error *error)
{
	struct cases compared = {0};
	for (size_t i = 0; i < cases->count; i++)
		if (cases->items[i]->expected.present & cases->items[i]->measured.present)
			APPEND(compared, cases->items[i]);
	bool asked = !compared.count || ask_policies(&compared, process, error);
	cases_release(&compared);
	return asked;
}
