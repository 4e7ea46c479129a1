#include "measure/errand.h"

#include "measure/failure.h"
#include "measure/requests.h"
#include "process/loop.h"
#include "process/message.h"

json_t *errand_request(
	const char *errand, const struct configuration *configuration, const struct bench_case *bench_case)
{
	json_t *request = request_case("errand", configuration, bench_case, "");
	json_object_set_new(request, "errand", json_string(errand));
	return request;
}

json_t *errand_run(struct pool *pool, json_t *request, double seconds, struct error *failure)
{
	struct worker *worker = pool_add_worker(pool, request, seconds);
	for (uint64_t deadline = pool_step(pool); !worker->ending.happened && loop_wait(deadline, failure);)
		deadline = pool_step(pool);
	json_t *answer = link_receive(&worker->link);
	bool is_done = message_is(answer, "measured");
	char *cause = failure->message ? NULL : failure_of_worker(worker, NULL, is_done, is_done ? NULL : answer);
	if (cause)
		error_note(failure, "%s", cause);
	free(cause);
	pool_free_worker(pool, worker);
	if (!failure->message)
		return answer;
	json_decref(answer);
	return NULL;
}
