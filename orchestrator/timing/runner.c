#include "timing/runner.h"

#include <math.h>

#include "base/files.h"
#include "measure/class_hooks.h"
#include "measure/failure.h"
#include "measure/requests.h"
#include "process/loop.h"
#include "process/message.h"

static double time_limit_of(const struct runner *runner)
{
	double own = runner->timing->pace.time_limit;
	return own > 0 ? own / 1e9 : runner->timer->configuration->native_seconds;
}

/* The worker's next message, or NULL once it has ended. The time limit holds for each, and rests in between. */
static json_t *await_message(struct runner *runner, struct error *error)
{
	struct worker *worker = runner->worker;
	worker->time_limit = time_limit_of(runner);
	worker->started_at = uv_hrtime();
	for (;;) {
		uint64_t deadline = pool_step(&runner->timer->pool);
		json_t *message = link_receive(&worker->link);
		if (message && !worker->timed_out)
			worker->time_limit = INFINITY;
		if (message || worker->ending.happened || worker->link.garbled || !loop_wait(deadline, error))
			return message;
	}
}

static void release(struct runner *runner)
{
	struct timing *timing = runner->timing;
	if (timing->failure || (runner->timer->keeps_output && !timing->output)) {
		free(timing->output);
		timing->output = capture_text(&runner->worker->link.output);
	}
	runner->timer->latest_pid = runner->worker->pid;
	pool_free_worker(&runner->timer->pool, runner->worker);
	if (runner->scratch)
		directory_remove(runner->scratch);
	free(runner->scratch);
	*runner = (struct runner){0};
}

/* Takes the worker's last word, which may be NULL, and waits for its end. */
static bool conclude(struct runner *runner, json_t *message, bool was_dismissed, struct error *error)
{
	struct worker *worker = runner->worker;
	struct timing *timing = runner->timing;
	json_t *problem = NULL;
	bool has_result = false;
	for (; message; message = await_message(runner, error)) {
		bool is_problem = message_is(message, "failed") || message_is(message, "fatal");
		has_result |= was_dismissed && message_is(message, "measured");
		worker->link.garbled |= !is_problem && !has_result && !worker->timed_out;
		if (is_problem && !problem)
			problem = json_incref(message);
		json_decref(message);
	}
	char *failure = error->message ? NULL : failure_of_worker(worker, NULL, has_result, problem);
	if (worker->timed_out && timing->pace.time_limit > 0)
		timing_fail(timing, "It was killed at its own time limit of %g s.", time_limit_of(runner));
	else if (failure)
		timing_fail(timing, "%s", failure);
	free(failure);
	json_decref(problem);
	release(runner);
	return !timing->failure && !error->message;
}

/* NULL, and the runner is idle, unless the next message is of this type. */
static json_t *expect(struct runner *runner, const char *type, struct error *error)
{
	json_t *message = await_message(runner, error);
	if (message_is(message, type) && !runner->worker->timed_out)
		return message;
	conclude(runner, message, false, error);
	return NULL;
}

bool runner_start(struct runner *runner, struct timer *timer, struct timing *timing, struct error *error)
{
	static unsigned scratch_count;
	*runner = (struct runner){.timer = timer, .timing = timing};
	const char *failure = class_hooks_enter(&timer->pool, timer->configuration, timing->bench_case);
	if (failure) {
		if (loop_may_go_on(error))
			timing_fail(timing, "%s", failure);
		return false;
	}
	if (timing->bench_case->benchmark->needs_scratch) {
		runner->scratch = xformat("%s/scratch-%08x", timer->workspace->path, scratch_count++);
		if (!directory_make(runner->scratch, error)) {
			free(runner->scratch);
			*runner = (struct runner){0};
			return false;
		}
	}
	json_t *request =
		request_case("time", timer->configuration, timing->bench_case, runner->scratch ? runner->scratch : "");
	json_t *padding = timer_draw_padding(timer);
	if (padding)
		json_object_set_new(request, "padding", padding);
	runner->worker = pool_add_worker(&timer->pool, request, time_limit_of(runner));
	timing->processes++;
	json_t *prepared = expect(runner, "prepared", error);
	json_decref(prepared);
	return runner->worker;
}

bool runner_run(
	struct runner *runner, int64_t warmup_calls, int64_t calls, struct reading *reading, struct error *error)
{
	if (!runner->worker)
		return false;
	json_t *members = json_pack("{sI sI}", "warmup", (json_int_t)warmup_calls, "calls", (json_int_t)calls);
	if (runner->timer->has_cpu)
		json_object_set_new(members, "cpu", json_integer(runner->timer->cpu));
	link_send(&runner->worker->link, message_new("sample", members));
	json_t *sampled = expect(runner, "sampled", error);
	if (sampled && !reading_parse(reading, sampled, calls))
		return conclude(runner, sampled, false, error);
	json_decref(sampled);
	return runner->worker;
}

bool runner_end(struct runner *runner, struct error *error)
{
	if (!runner->worker)
		return !error->message;
	if (!error->message)
		link_send(&runner->worker->link, message_new("end", json_object()));
	return conclude(runner, error->message ? NULL : await_message(runner, error), true, error);
}
