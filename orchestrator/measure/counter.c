#include "measure/counter.h"

#include <strings.h>
#include <sys/param.h>

#include "measure/class_hooks.h"
#include "measure/cpus.h"
#include "measure/outcome.h"
#include "measure/requests.h"
#include "process/footprint_file.h"
#include "process/loop.h"
#include "process/php.h"

/* Cases that take longer natively are counted first, so that no long one is left for the end. */
static const uint64_t LONG_CASE_NANOSECONDS = 30000000;

static const double REDRAW_SECONDS = 0.25;
static const double TURN_POLL_SECONDS = 0.01;

struct job {
	struct bench_case *bench_case;
	struct worker *worker; /* NULL while it waits for its scratch directory */
	struct pool *pool;
	uint64_t turn_deadline;
	bool has_spare_core;
};

struct run {
	struct counter *counter;
	const struct counter_listener *listener;
	const struct cases *cases;
	size_t cores; /* that it may keep busy */
	size_t next_to_check;
	struct cases to_count;
	size_t next_to_count;
	bool has_lone_case; /* nothing may run beside it */
	struct {
		struct job *items;
		size_t count;
	} jobs;
	struct counter_progress progress;
};

bool counter_start(struct counter *counter, struct error *error)
{
	const struct engine *engine = counter->engine;
	if (!php_server_recipe(
		    &counter->native.recipe, engine->installation, engine->workspace, counter->configuration, error))
		return false;
	recipe_copy(&counter->counting.recipe, &counter->native.recipe);
	if (counter->notes_footprints)
		footprint_file_request(&counter->native.recipe, engine->workspace);
	counter->counting.engine = engine;
	engine_wrap(engine, &counter->counting.recipe);
	pool_warm_up(&counter->counting);
	pool_warm_up(&counter->native);
	return true;
}

bool counter_describe(struct counter *counter, struct error *error)
{
	return request_description(&counter->native, &counter->php_build, error);
}

bool counter_await_engine(struct counter *counter, struct error *error)
{
	struct pool *pool = &counter->counting;
	for (uint64_t deadline = pool_step(pool);
		!pool->is_ready && !pool->start_failure && loop_wait(deadline, error);)
		deadline = pool_step(pool);
	return pool->is_ready || error_set(error, "The engine cannot start PHP. %s", pool->start_failure);
}

/* Passes over skipped ones. NULL at the end. */
static struct bench_case *next_to_check(struct run *run)
{
	const struct cases *cases = run->cases;
	while (run->next_to_check < cases->count && cases->items[run->next_to_check]->benchmark->skip_reason)
		run->next_to_check++;
	return run->next_to_check < cases->count ? cases->items[run->next_to_check] : NULL;
}

static void finish_lone_case(struct run *run, struct bench_case *bench_case)
{
	const struct bench_case *next = next_to_check(run);
	bool stays = next && benchmarks_share_class(next->benchmark, bench_case->benchmark);
	char *failure = stays ? NULL : class_hooks_leave(&run->counter->native);
	if (failure)
		case_fail(bench_case, "%s", failure);
	free(failure);
	run->has_lone_case = false;
}

static bool finish_case(struct run *run, struct bench_case *bench_case, struct error *error)
{
	if (run->has_lone_case)
		finish_lone_case(run, bench_case);
	run->progress.finished++;
	return !run->listener || run->listener->on_finished(bench_case, run->listener->context, error);
}

static void add_worker(const struct counter *counter, struct job *job, const char *scratch)
{
	const struct configuration *configuration = counter->configuration;
	double seconds = job->pool == &counter->native ? configuration->native_seconds : configuration->counted_seconds;
	job->worker =
		pool_add_worker(job->pool, request_case("case", configuration, job->bench_case, scratch), seconds);
}

static bool try_to_start(struct counter *counter, struct job *job, struct error *error)
{
	const char *id = job->bench_case->id;
	if (!job->bench_case->benchmark->needs_scratch) {
		add_worker(counter, job, "");
		return true;
	}
	char *scratch;
	bool tried = scratch_take_turn(&counter->scratch, counter->engine->workspace, id, &scratch, error);
	if (tried && scratch)
		add_worker(counter, job, scratch);
	free(scratch);
	return tried &&
		(job->worker || uv_hrtime() < job->turn_deadline ||
			error_set(error,
				"Another run of Tally has had the scratch directory of %s for longer than the time limit.",
				id));
}

static void add_job(struct run *run, struct bench_case *bench_case, struct pool *pool)
{
	const struct configuration *configuration = run->counter->configuration;
	struct job job = {bench_case, .pool = pool,
		.turn_deadline = loop_deadline_in(configuration->native_seconds + configuration->counted_seconds)};
	APPEND(run->jobs, job);
}

static bool waits_for_turn(const struct run *run)
{
	for (size_t i = 0; i < run->jobs.count; i++)
		if (!run->jobs.items[i].worker)
			return true;
	return false;
}

static void release_job(struct counter *counter, const struct job *job)
{
	if (!job->worker)
		return;
	pid_t pid = job->worker->pid;
	pool_free_worker(job->pool, job->worker);
	if (counter->notes_footprints)
		footprint_file_remove(counter->engine->workspace, pid);
	if (job->bench_case->benchmark->needs_scratch)
		scratch_end_turn(&counter->scratch, job->bench_case->id);
}

static uint64_t weight_of(const struct bench_case *bench_case)
{
	return bench_case->native_nanoseconds >= LONG_CASE_NANOSECONDS ? bench_case->native_nanoseconds : 0;
}

static void queue_for_counting(struct run *run, struct bench_case *bench_case)
{
	APPEND(run->to_count, bench_case);
	struct bench_case **queue = run->to_count.items;
	size_t at = run->to_count.count - 1;
	for (; run->counter->jobs > 1 && at > run->next_to_count && weight_of(queue[at - 1]) < weight_of(bench_case);
		at--)
		queue[at] = queue[at - 1];
	queue[at] = bench_case;
}

static void begin_lone_case(struct run *run, struct bench_case *bench_case, struct error *error)
{
	struct counter *counter = run->counter;
	const char *failure = class_hooks_enter(&counter->native, counter->configuration, bench_case);
	run->has_lone_case = true;
	if (!failure) {
		add_job(run, bench_case, &counter->native);
	} else if (loop_may_go_on(error)) { /* an interrupt is no failure of the case */
		case_fail(bench_case, "%s", failure);
		run->progress.checked++;
		finish_case(run, bench_case, error);
	}
}

/* All checks go first. They fill the time in which the engine starts, and tell which cases are long. */
static bool start_jobs(struct run *run, struct error *error)
{
	struct counter *counter = run->counter;
	while (!error->message && run->jobs.count < (run->has_lone_case ? 1 : counter->jobs)) {
		const struct bench_case *next = next_to_check(run);
		if (next && !run->has_lone_case && !class_needs_solitude(next->benchmark))
			add_job(run, run->cases->items[run->next_to_check++], &counter->native);
		else if (run->next_to_count < run->to_count.count)
			add_job(run, run->to_count.items[run->next_to_count++], &counter->counting);
		else if (next && !run->jobs.count)
			begin_lone_case(run, run->cases->items[run->next_to_check++], error);
		else
			break;
	}
	bool started = !error->message;
	for (size_t i = 0; started && i < run->jobs.count; i++)
		started = run->jobs.items[i].worker || try_to_start(counter, &run->jobs.items[i], error);
	return started;
}

/* A PHP that Valgrind cannot decode leaves each case not measured. Anything else is a fault of the set-up. */
static bool check_servers(const struct counter *counter, struct error *error)
{
	const struct pool *pool = &counter->counting;
	return !pool->start_failure || pool->is_ready || pool->has_unknown_instruction ||
		error_set(error, "The engine cannot start PHP. %s", pool->start_failure);
}

/* The engine has no way to tell that it could not write. */
static void mention_full_disk(struct bench_case *bench_case, const struct workspace *workspace)
{
	struct error cause = {0};
	if (workspace_has_room(workspace, &cause))
		return;
	char *failure = xformat("%s\n%s", bench_case->failure, cause.message);
	free(bench_case->failure);
	bench_case->failure = failure;
	error_release(&cause);
}

static bool finish_job(struct run *run, struct job job, struct error *error)
{
	struct counter *counter = run->counter;
	bool goes_on = false;
	if (job.pool == &counter->native) {
		run->progress.checked++;
		if (counter->notes_footprints)
			footprint_file_read(&job.bench_case->footprint, counter->engine->workspace, job.worker->pid);
		goes_on = outcome_of_check(job.bench_case, job.worker);
	} else {
		bool is_first_count = !job.bench_case->measured.present;
		outcome_of_count(job.bench_case, job.worker, counter->engine, counter->configuration->directory);
		if (job.bench_case->failure)
			mention_full_disk(job.bench_case, counter->engine->workspace);
		goes_on = counter->counts_twice && is_first_count && !job.bench_case->failure;
	}
	if (!goes_on && (job.bench_case->failure || counter->keeps_output))
		job.bench_case->output = capture_text(&job.worker->link.output);
	release_job(counter, &job);
	if (goes_on)
		queue_for_counting(run, job.bench_case);
	return goes_on || finish_case(run, job.bench_case, error);
}

/* Returns whether any had ended. */
static bool finish_ended_jobs(struct run *run, struct error *error)
{
	size_t kept = 0;
	size_t count = run->jobs.count;
	for (size_t i = 0; i < count; i++) {
		const struct worker *worker = run->jobs.items[i].worker;
		if (worker && worker->ending.happened && !error->message)
			finish_job(run, run->jobs.items[i], error);
		else
			run->jobs.items[kept++] = run->jobs.items[i];
	}
	run->jobs.count = kept;
	return kept < count;
}

/* Once no case is waiting, the jobs that are left over go to the cache models of those that still run. */
static void share_out_spare_cores(struct run *run)
{
	if (run->progress.checked < run->cases->count || run->next_to_count < run->to_count.count)
		return;
	size_t busy = run->jobs.count;
	for (size_t i = 0; i < run->jobs.count; i++)
		busy += run->jobs.items[i].has_spare_core;
	for (struct job *job = run->jobs.items; job < run->jobs.items + run->jobs.count && busy < run->cores; job++) {
		if (job->has_spare_core || !job->worker || !job->worker->pid)
			continue;
		engine_offer_spare_core(run->counter->engine, job->worker->pid);
		job->has_spare_core = true;
		busy++;
	}
}

static bool step(struct run *run, struct error *error)
{
	if (!start_jobs(run, error))
		return false;
	uint64_t native_deadline = pool_step(&run->counter->native);
	uint64_t counting_deadline = pool_step(&run->counter->counting);
	if (!check_servers(run->counter, error))
		return false;
	if (finish_ended_jobs(run, error))
		return !error->message;
	share_out_spare_cores(run);
	run->progress.running = run->jobs.count ? run->jobs.items[0].bench_case : NULL;
	uint64_t next_look = loop_deadline_in(waits_for_turn(run) ? TURN_POLL_SECONDS : REDRAW_SECONDS);
	return (!run->listener || run->listener->on_progress(&run->progress, run->listener->context, error)) &&
		loop_wait(MIN(next_look, MIN(native_deadline, counting_deadline)), error);
}

const char *counter_unstripped_extension(const struct counter *counter)
{
	const struct strings *stripped = &counter->configuration->stripped_extensions;
	const json_t *loaded = json_object_get(counter->php_build, "extensions");
	for (size_t i = 0; i < stripped->count; i++)
		for (size_t j = 0; j < json_array_size(loaded); j++)
			if (json_is_string(json_array_get(loaded, j)) &&
				strcasecmp(stripped->items[i], json_string_value(json_array_get(loaded, j))) == 0)
				return stripped->items[i];
	return NULL;
}

static void finish_those_not_to_run(struct run *run, struct error *error)
{
	const char *extension = counter_unstripped_extension(run->counter);
	for (size_t i = 0; !error->message && i < run->cases->count; i++) {
		struct bench_case *bench_case = run->cases->items[i];
		if (bench_case->benchmark->skip_reason)
			bench_case->footprint.is_known = true; /* it uses no file */
		else if (extension)
			case_fail(bench_case,
				"The extension %s is loaded, and not by a line of an ini file that Tally could leave out. Use a "
				"PHP without it, or take it out of withStrippedExtensions().",
				extension);
		else
			continue;
		run->progress.checked++;
		finish_case(run, bench_case, error);
	}
}

bool counter_run(struct counter *counter, const struct cases *cases, const struct counter_listener *listener,
	struct error *error)
{
	struct run run = {.counter = counter, .listener = listener, .cases = cases};
	unsigned cpus = cpus_available();
	run.cores = MIN(counter->jobs, cpus);
	finish_those_not_to_run(&run, error);
	while (!error->message && run.progress.finished < cases->count)
		step(&run, error);
	for (size_t i = 0; i < run.jobs.count; i++)
		release_job(counter, &run.jobs.items[i]);
	free(class_hooks_leave(&counter->native));
	free(run.jobs.items);
	cases_release(&run.to_count);
	return !error->message;
}

/* A server's answer to a request that was given up would be taken for that to the next one. */
static bool awaits_answer(const struct pool *pool)
{
	for (size_t i = 0; i < pool->workers.count; i++)
		if (pool->workers.items[i]->server && !pool->workers.items[i]->pid)
			return true;
	return false;
}

bool counter_may_stop(const struct counter *counter)
{
	return !awaits_answer(&counter->native) && !awaits_answer(&counter->counting);
}

void counter_release(struct counter *counter)
{
	pool_release(&counter->counting);
	pool_release(&counter->native);
	scratch_release(&counter->scratch);
	json_decref(counter->php_build);
	counter->php_build = NULL;
}
