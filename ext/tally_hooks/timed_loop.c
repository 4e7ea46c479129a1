#include "timed_loop.h"

#include "span.h"

#include <pthread.h>
#include <unistd.h>

struct step {
	zend_fcall_info call;
	zend_fcall_info_cache target;
	int64_t elapsed;
	const zend_class_entry *plain_result; /* the class of the last result that there was no waiting for */
};

struct loop {
	struct step *steps;
	uint32_t step_count;
	HashTable *arguments;
	bool has_references; /* so a call can change its arguments */
	bool has_before_call;
	struct step before_call;
	bool is_chain;
	struct step await;
};

struct collections {
	int (*collect)(void);
	zend_long count;
	int64_t elapsed;
};

ZEND_TLS struct collections collections;

/* Asking for the process's id would cost more than a small call. */
static bool is_fork;

static void note_fork(void)
{
	is_fork = true;
}

static void watch_for_forks(void)
{
	static bool is_watching;
	if (!is_watching)
		pthread_atfork(NULL, NULL, note_fork);
	is_watching = true;
}

static int collect_on_the_clock(void)
{
	int64_t start = span_elapsed();
	int freed = collections.collect();
	collections.count += span_is_running();
	collections.elapsed += span_elapsed() - start;
	return freed;
}

static void step_init(struct step *step, zval *closure)
{
	zend_fcall_info_init(closure, 0, &step->call, &step->target, NULL, NULL);
}

/* A fork of the user's that went on with the loop would fork again in each call. */
static zend_always_inline void step_call(struct step *step, zval *returned)
{
	step->call.retval = returned;
	zend_call_function(&step->call, &step->target);
	if (UNEXPECTED(is_fork))
		_exit(EG(exception) ? 255 : 0);
}

/* A built-in function refuses an argument too many. */
static bool takes_argument(const zend_function *function)
{
	return function->type != ZEND_INTERNAL_FUNCTION || function->common.num_args ||
		function->common.fn_flags & ZEND_ACC_VARIADIC;
}

static void await_result(struct loop *loop, struct step *step, zval *value)
{
	if (Z_TYPE_P(value) != IS_OBJECT || Z_OBJCE_P(value) == step->plain_result || EG(exception))
		return;
	zval outcome;
	loop->await.call.params = value;
	loop->await.call.param_count = 1;
	step_call(&loop->await, &outcome);
	zval *awaited = Z_TYPE(outcome) == IS_ARRAY ? zend_hash_index_find(Z_ARR(outcome), 0) : NULL;
	if (awaited) {
		zval_ptr_dtor(value);
		ZVAL_COPY_DEREF(value, awaited);
	} else {
		step->plain_result = Z_OBJCE_P(value);
	}
	zval_ptr_dtor(&outcome);
}

/* Each step's time includes freeing what it was given, and the last one's freeing what it returned. */
static void call_chain(struct loop *loop)
{
	zval value;
	int64_t start = span_elapsed();
	for (struct step *step = loop->steps, *last = step + loop->step_count - 1; step <= last; step++) {
		zval given;
		if (step > loop->steps) {
			ZVAL_COPY_VALUE(&given, &value);
			if (ARG_SHOULD_BE_SENT_BY_REF(step->target.function_handler, 1))
				ZVAL_MAKE_REF(&given);
			step->call.params = &given;
			step->call.param_count = takes_argument(step->target.function_handler);
		}
		step_call(step, &value);
		if (Z_ISREF(value))
			zend_unwrap_reference(&value);
		await_result(loop, step, &value);
		if (step > loop->steps)
			zval_ptr_dtor(&given);
		if (step == last || EG(exception)) {
			zval_ptr_dtor(&value);
			last = step;
		}
		int64_t end = span_elapsed();
		step->elapsed += end - start;
		start = end;
	}
}

static void bind_arguments(struct loop *loop)
{
	zend_fcall_info_args_clear(&loop->steps->call, true);
	span_bind_arguments(&loop->steps->call, loop->steps->target.function_handler, loop->arguments);
}

static void prepare_call(struct loop *loop)
{
	zval returned;
	span_close();
	step_call(&loop->before_call, &returned);
	zval_ptr_dtor(&returned);
	span_reopen();
}

static void repeat(struct loop *loop, zend_long calls)
{
	for (; calls && !EG(exception); calls--) {
		if (UNEXPECTED(loop->has_before_call))
			prepare_call(loop);
		if (UNEXPECTED(loop->has_references))
			bind_arguments(loop);
		/* Over many calls, what they keep would pass for what one needs. */
		if (UNEXPECTED(calls == 1))
			span_forget_peak();
		if (EXPECTED(!loop->is_chain)) {
			zval returned;
			step_call(loop->steps, &returned);
			zval_ptr_dtor(&returned);
		} else if (!EG(exception)) {
			call_chain(loop);
		}
	}
}

static void loop_init(struct loop *loop, HashTable *steps, HashTable *arguments, zval *before_call, zval *await)
{
	zval *closure;
	*loop = (struct loop){ecalloc(zend_hash_num_elements(steps), sizeof *loop->steps), .arguments = arguments,
		.has_before_call = before_call != NULL, .is_chain = await != NULL};
	ZEND_HASH_FOREACH_VAL (steps, closure)
		step_init(&loop->steps[loop->step_count++], closure);
	ZEND_HASH_FOREACH_END();
	if (before_call)
		step_init(&loop->before_call, before_call);
	if (await)
		step_init(&loop->await, await);
	bind_arguments(loop);
	for (uint32_t i = 0; i < loop->steps->call.param_count; i++)
		loop->has_references |= Z_ISREF(loop->steps->call.params[i]);
}

static void describe(const struct loop *loop, int64_t duration, zval *result)
{
	zval times;
	const struct stopwatch *stopwatch = span_stopwatch();
	array_init(&times);
	for (uint32_t i = 0; i < loop->step_count; i++)
		add_next_index_long(&times, loop->is_chain ? loop->steps[i].elapsed : stopwatch->elapsed);
	array_init(result);
	add_assoc_zval(result, "steps", &times);
	add_assoc_long(result, "duration", duration);
	add_assoc_long(result, "user", stopwatch->user);
	add_assoc_long(result, "system", stopwatch->system);
	add_assoc_long(result, "memory", span_peak());
	add_assoc_long(result, "collections", collections.count);
	add_assoc_long(result, "collectionTime", collections.elapsed);
}

void timed_loop_run(
	HashTable *steps, HashTable *arguments, zend_long calls, zval *before_call, zval *await, zval *result)
{
	struct loop loop;
	loop_init(&loop, steps, arguments, before_call, await);
	watch_for_forks();
	collections = (struct collections){gc_collect_cycles, 0, 0};
	gc_collect_cycles = collect_on_the_clock;
	int64_t start = stopwatch_now();
	span_open();
	repeat(&loop, calls);
	span_close();
	int64_t duration = stopwatch_now() - start;
	gc_collect_cycles = collections.collect;
	describe(&loop, duration, result);
	zend_fcall_info_args_clear(&loop.steps->call, true);
	efree(loop.steps);
}
