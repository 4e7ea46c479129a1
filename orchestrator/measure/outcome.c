#include "measure/outcome.h"

#include <inttypes.h>
#include <sys/param.h>

#include "measure/failure.h"
#include "measure/ledger.h"
#include "measure/profile.h"
#include "process/message.h"

struct reports {
	json_t *measured;
	json_t *problem; /* the first exception or fatal error */
};

static struct reports read_reports(struct worker *worker)
{
	struct reports reports = {0};
	for (json_t *message; (message = link_receive(&worker->link));) {
		json_t **place = message_is(message, "measured") ? &reports.measured : &reports.problem;
		if (*place)
			json_decref(message);
		else
			*place = message;
	}
	return reports;
}

static bool is_sound(const json_t *measured)
{
	const json_t *memory = json_object_get(measured, "memory");
	return message_is_count(json_object_get(memory, "baseline"), METRIC_LIMIT) &&
		message_is_count(json_object_get(memory, "benchmark"), METRIC_LIMIT) &&
		message_is_count(json_object_get(measured, "waiting"), 100);
}

/* Returns the worker's "measured" message for the caller to drop, or NULL after failing the case. */
static json_t *take_measured(struct bench_case *bench_case, struct worker *worker, const struct engine *engine)
{
	struct reports reports = read_reports(worker);
	worker->link.garbled |= reports.measured && !is_sound(reports.measured);
	char *failure = failure_of_worker(worker, engine, reports.measured, reports.problem);
	if (failure)
		case_fail(bench_case, "%s", failure);
	free(failure);
	json_decref(reports.problem);
	if (!bench_case->failure)
		return reports.measured;
	json_decref(reports.measured);
	return NULL;
}

bool outcome_of_check(struct bench_case *bench_case, struct worker *worker)
{
	json_t *measured = take_measured(bench_case, worker, NULL);
	bench_case->waiting_percent = (int)message_integer(measured, "waiting");
	json_decref(measured);
	bench_case->native_nanoseconds = worker->ended_at - worker->started_at;
	return !bench_case->failure;
}

static bool read_spans(const struct engine *engine, pid_t pid, struct profile_part *benchmark,
	struct profile_part *baseline, struct error *error)
{
	struct buffer profile = {0};
	bool read = engine_read_file(engine, pid, ENGINE_PROFILE, &profile, error) &&
		profile_find_part(buffer_text(&profile), "baseline", baseline, error) &&
		profile_find_part(buffer_text(&profile), "benchmark", benchmark, error);
	buffer_release(&profile);
	if (!read)
		return false;
	if (benchmark->sightings & 1U << SAW_UNFINISHED_CHILD)
		return error_set(error,
			"A process that it started outlived the counted call, or died of SIGKILL or a stack overflow, so that its work cannot "
			"be counted. Wait for it in the benchmark, or start it in a #[Before] method.");
	/* Even an empty call takes some instructions. */
	if (!baseline->metrics.of[METRIC_INSTRUCTIONS] || !benchmark->metrics.of[METRIC_INSTRUCTIONS])
		return error_set(error, "The profile is all zero.");
	return !engine->simulates_caches || metrics_have(&benchmark->metrics, METRIC_CYCLES) ||
		error_set(error, "The profile has no cache misses.");
}

static void subtract_baseline(struct bench_case *bench_case, struct profile_part *benchmark,
	struct profile_part *baseline, const json_t *memory)
{
	metrics_set(&benchmark->metrics, METRIC_MEMORY, message_integer(memory, "benchmark"));
	metrics_set(&baseline->metrics, METRIC_MEMORY, message_integer(memory, "baseline"));
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (metrics_have(&benchmark->metrics, metric))
			metrics_set(&bench_case->measured, metric,
				MAX(0, benchmark->metrics.of[metric] - baseline->metrics.of[metric]));
	bench_case->system_calls = MAX(0, benchmark->system_calls - baseline->system_calls);
}

static void add_likely_cause(struct buffer *out, unsigned sightings)
{
	static const char *const deeds[SIGHTING_COUNT] = {
		[SAW_RANDOM] = "drew random bytes",
		[SAW_THREAD] = "started a thread",
		[SAW_SOCKET] = "used a socket",
		[SAW_CHILD] = "started a process",
		[SAW_CLOCK] = "read a clock",
	};
	const char *opening = "\nThe likely cause: it ";
	for (size_t i = 0; i < SIGHTING_COUNT; i++) {
		if (sightings & 1U << i && deeds[i]) {
			buffer_printf(out, "%s%s", opening, deeds[i]);
			opening = ", and ";
		}
	}
	buffer_add(out,
		sightings
			? "."
			: "\nThe engine saw no cause. Look for a process's id, or for files that the first count left.");
}

static void require_same_count(struct bench_case *bench_case, const struct metrics *earlier, unsigned sightings)
{
	struct buffer differences = {0};
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (metrics_have(earlier, metric) && earlier->of[metric] != bench_case->measured.of[metric])
			buffer_printf(&differences, "%s%s %" PRId64 " and then %" PRId64,
				differences.length ? ", " : "", metric_names[metric], earlier->of[metric],
				bench_case->measured.of[metric]);
	if (differences.length) {
		buffer_add(&differences, ".");
		add_likely_cause(&differences, sightings);
		case_fail(bench_case, "Two counts of it differ: %s", differences.bytes);
	}
	buffer_release(&differences);
}

static struct cost cost_of(const struct metrics *metrics)
{
	return (struct cost){metrics->of[METRIC_INSTRUCTIONS], metrics->of[METRIC_CYCLES]};
}

static void read_call_profile(
	struct bench_case *bench_case, const struct engine *engine, pid_t pid, struct ledger_context context)
{
	struct buffer ledger = {0};
	struct error error = {0};
	call_profile_free(bench_case->profile);
	bench_case->profile = engine_read_file(engine, pid, ENGINE_LEDGER, &ledger, &error)
		? ledger_read(&ledger, &context, &error)
		: NULL;
	if (!bench_case->profile)
		case_fail(bench_case, "%s", error.message);
	error_release(&error);
	buffer_release(&ledger);
}

void outcome_of_count(
	struct bench_case *bench_case, struct worker *worker, const struct engine *engine, const char *directory)
{
	struct profile_part benchmark;
	struct profile_part baseline;
	struct error error = {0};
	json_t *measured = take_measured(bench_case, worker, engine);
	struct metrics earlier = bench_case->measured;
	if (measured && read_spans(engine, worker->pid, &benchmark, &baseline, &error)) {
		subtract_baseline(bench_case, &benchmark, &baseline, json_object_get(measured, "memory"));
		require_same_count(bench_case, &earlier, benchmark.sightings);
		if (engine->attribution && !bench_case->failure)
			read_call_profile(bench_case, engine, worker->pid,
				(struct ledger_context){directory, engine->attribution == ATTRIBUTE_TO_NATIVE,
					cost_of(&benchmark.metrics), cost_of(&bench_case->measured)});
	} else if (measured) {
		case_fail(bench_case, "%s", error.message);
	}
	engine_remove_files(engine, worker->pid);
	error_release(&error);
	json_decref(measured);
}
