#include "timing/sampler.h"

#include <math.h>

#include "assertion/check.h"
#include "measure/class_hooks.h"
#include "measure/errand.h"
#include "process/loop.h"
#include "statistics/summary.h"
#include "timing/pacing.h"

/* A machine that is never quiet enough must not keep a run going for ever. */
enum {
	MOST_RETRY_ROUNDS = 20
};

struct warm_up {
	struct runner *runner;
	struct error *error;
};

static bool run_batch(void *context, int64_t calls, struct reading *reading)
{
	struct warm_up *warm_up = context;
	return runner_run(warm_up->runner, 0, calls, reading, warm_up->error);
}

static bool is_over(const struct sampler *sampler)
{
	return sampler->timing->failure || sampler->timing->skip_reason;
}

/* It takes an iteration of its own, since a timed one resets the peak. Its failure would be each sample's too. */
static void measure_process_memory(struct timer *timer, struct timing *timing)
{
	if (timing->process_memory || !assertions_need_memory(timing->bench_case->benchmark) ||
		class_hooks_enter(&timer->pool, timer->configuration, timing->bench_case))
		return;
	struct error ignored = {0};
	json_t *request = errand_request("memory", timer->configuration, timing->bench_case);
	json_object_set_new(request, "calls", json_integer(timing->pace.warmup_calls + timing->calls));
	double seconds =
		timing->pace.time_limit > 0 ? timing->pace.time_limit / 1e9 : timer->configuration->native_seconds;
	json_t *answer = errand_run(&timer->pool, request, seconds, &ignored);
	timing->process_memory = timing_process_memory(answer);
	json_decref(answer);
	error_release(&ignored);
}

bool sampler_prepare(struct sampler *sampler, struct error *error)
{
	struct timing *timing = sampler->timing;
	if (timing->pace.has_process_per_sample) {
		timing->calls = timing->pace.calls;
		if (!is_over(sampler))
			measure_process_memory(sampler->timer, timing);
	} else if (!is_over(sampler) && runner_start(&sampler->runner, sampler->timer, timing, error)) {
		pacing_warm_up(timing,
			(struct batch_source){run_batch, &(struct warm_up){&sampler->runner, error}, uv_hrtime});
	}
	return !error->message;
}

static bool rest(double time, struct error *error)
{
	uint64_t deadline = uv_hrtime() + (uint64_t)time;
	while (uv_hrtime() < deadline)
		if (!loop_wait(deadline, error))
			return false;
	return true;
}

bool sampler_take(struct sampler *sampler, struct error *error)
{
	struct timing *timing = sampler->timing;
	struct runner *runner = &sampler->runner;
	bool has_own_process = timing->pace.has_process_per_sample;
	struct reading reading;
	if (is_over(sampler) || (timing->samples.count && !rest(timing->pace.pause, error)))
		return !error->message;
	if ((!has_own_process || runner_start(runner, sampler->timer, timing, error)) &&
		runner_run(runner, has_own_process ? timing->pace.warmup_calls : 0, timing->calls, &reading, error))
		reading_add_to(&reading, timing);
	return has_own_process ? sampler_finish(sampler, error) : !error->message;
}

bool sampler_finish(struct sampler *sampler, struct error *error)
{
	runner_end(&sampler->runner, error);
	return !error->message;
}

static bool take_enough(struct sampler *sampler, struct error *error)
{
	const struct timing *timing = sampler->timing;
	const struct timer *timer = sampler->timer;
	double spent = 0;
	while (!is_over(sampler) && pacing_wants_sample(timing, spent)) {
		if (timer->on_sample && !timer->on_sample(timing, spent, timer->context, error))
			return false;
		uint64_t start = uv_hrtime();
		double pause = timing->samples.count ? timing->pace.pause : 0;
		if (!sampler_take(sampler, error))
			return false;
		spent += (double)(uv_hrtime() - start) - pause;
	}
	return true;
}

/* Returns how many there were. They are dropped only if asked. */
static size_t find_deviant_samples(struct timing *timing, bool drops)
{
	double mean = summary_of_timing(timing, TUKEY_FENCES).all.mean;
	size_t count = timing->samples.count;
	size_t kept = 0;
	for (size_t i = 0; i < count; i++) {
		const struct sample *sample = &timing->samples.items[i];
		if (fabs(sample->real - mean) > fmax(timing->pace.retry_threshold * mean, timing->resolution))
			continue;
		if (drops)
			timing->samples.items[kept] = *sample;
		kept++;
	}
	timing->samples.count = drops ? kept : count;
	return count - kept;
}

static bool retry_deviant_samples(struct sampler *sampler, struct error *error)
{
	struct timing *timing = sampler->timing;
	if (timing->pace.retry_threshold <= 0)
		return true;
	for (unsigned round = 0; round < MOST_RETRY_ROUNDS && !error->message; round++)
		for (size_t missing = find_deviant_samples(timing, true); missing && sampler_take(sampler, error);)
			missing--;
	timing->is_unsteady |= find_deviant_samples(timing, false) > 0;
	return !error->message;
}

bool sampler_time(struct timer *timer, struct timing *timing, struct error *error)
{
	struct sampler sampler = {.timer = timer, .timing = timing};
	if (sampler_prepare(&sampler, error) && take_enough(&sampler, error))
		retry_deviant_samples(&sampler, error);
	return sampler_finish(&sampler, error);
}

/* Passes over skipped ones. NULL at the end. */
static const struct bench_case *case_after(const struct timings *timings, size_t index)
{
	while (++index < timings->count)
		if (!timings->items[index]->skip_reason)
			return timings->items[index]->bench_case;
	return NULL;
}

bool sampler_time_in_turn(struct timer *timer, const struct timings *timings, size_t index, struct error *error)
{
	struct timing *timing = timings->items[index];
	if (timing->skip_reason)
		return loop_may_go_on(error);
	if (!timing->failure && !sampler_time(timer, timing, error))
		return false;
	const struct bench_case *next = case_after(timings, index);
	bool stays = next && benchmarks_share_class(next->benchmark, timing->bench_case->benchmark);
	char *failure = stays ? NULL : class_hooks_leave(&timer->pool);
	if (failure)
		timing_fail(timing, "%s", failure);
	free(failure);
	return loop_may_go_on(error);
}
