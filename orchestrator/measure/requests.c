#include "measure/requests.h"

#include "process/loop.h"
#include "process/message.h"

/* The request holds nothing that depends on other cases: its length moves the worker's heap. */
json_t *request_case(const char *type, const struct configuration *configuration, const struct bench_case *bench_case,
	const char *scratch)
{
	/* On a stage, each commit's own code must make the objects among the parameters. */
	json_t *values = configuration->temporary_directory ? NULL : bench_case->values;
	json_t *members = json_pack("{s{so so so sO sO? so sO*}}", "case", "autoload",
		message_encode(configuration->autoload), "bootstrap", message_encode(configuration->bootstrap), "file",
		message_encode(bench_case->benchmark->file), "plan", bench_case->benchmark->plan, "dataSet",
		bench_case->data_set, "scratch", message_encode(scratch), "values", values);
	return message_new(type, members);
}

bool request_description(struct pool *pool, json_t **php_build, struct error *error)
{
	struct worker *worker = pool_add_worker(pool, message_new("describe", json_object()), 60);
	for (uint64_t deadline = pool_step(pool); !worker->ending.happened && loop_wait(deadline, error);)
		deadline = pool_step(pool);
	*php_build = link_receive(&worker->link);
	if (!message_is(*php_build, "description"))
		error_note(error, "PHP cannot run the cases. %s",
			worker->lost ? worker->lost : "A worker gave no answer.");
	pool_free_worker(pool, worker);
	return !error->message;
}
