#include "span.h"

#include <valgrind/callgrind.h>

struct span {
	bool open;
	bool collecting;
	zend_long floor; /* the memory in use that does not count */
	zend_long at_start;
	zend_long at_pause;
	zend_long peak;
	struct stopwatch stopwatch;
};

ZEND_TLS struct span span;

void span_start_simulation(void)
{
	CALLGRIND_START_INSTRUMENTATION;
}

void span_stop_simulation(void)
{
	CALLGRIND_STOP_INSTRUMENTATION;
}

static zend_long memory_in_use(void)
{
	return (zend_long)zend_memory_usage(false);
}

static void keep_peak(void)
{
	zend_long peak = (zend_long)zend_memory_peak_usage(false) - span.floor;
	span.peak = MAX(span.peak, peak);
}

void span_note_peak(void)
{
	if (span.collecting)
		keep_peak();
}

void span_pause(void)
{
	if (!span.collecting)
		return;
	CALLGRIND_TOGGLE_COLLECT;
	span.collecting = false;
	stopwatch_stop(&span.stopwatch);
	keep_peak();
	span.at_pause = memory_in_use();
}

void span_resume(void)
{
	if (!span.open || span.collecting)
		return;
	/* What is freed while paused comes off the excluded memory first, and then off the counted. */
	zend_long floor = span.floor + memory_in_use() - span.at_pause;
	span.floor = MAX(floor, span.at_start);
	zend_memory_reset_peak_usage();
	stopwatch_start(&span.stopwatch);
	span.collecting = true;
	CALLGRIND_TOGGLE_COLLECT;
}

void span_open(void)
{
	span = (struct span){.at_start = memory_in_use()};
	span_reopen();
}

void span_close(void)
{
	span_pause();
	span.open = false;
}

void span_reopen(void)
{
	span.open = true;
	span_resume();
}

void span_forget_peak(void)
{
	span.floor = span.at_start = span.at_pause = memory_in_use();
	span.peak = 0;
	zend_memory_reset_peak_usage();
}

bool span_is_running(void)
{
	return span.collecting;
}

int64_t span_elapsed(void)
{
	return span.stopwatch.elapsed + (span.collecting ? stopwatch_now() : 0);
}

const struct stopwatch *span_stopwatch(void)
{
	return &span.stopwatch;
}

zend_long span_peak(void)
{
	return span.peak;
}

void span_bind_arguments(zend_fcall_info *call, const zend_function *function, HashTable *arguments)
{
	zval *argument;
	call->params = safe_emalloc(zend_hash_num_elements(arguments), sizeof(zval), sizeof(zval));
	call->param_count = 0;
	ZEND_HASH_FOREACH_VAL (arguments, argument) {
		zval *parameter = &call->params[call->param_count++];
		ZVAL_COPY_DEREF(parameter, argument);
		if (ARG_SHOULD_BE_SENT_BY_REF(function, call->param_count))
			ZVAL_MAKE_REF(parameter);
	}
	ZEND_HASH_FOREACH_END();
}

zend_long span_call(const char *label, zend_fcall_info *call, zend_fcall_info_cache *target, HashTable *arguments)
{
	zval returned;
	call->retval = &returned;
	span_bind_arguments(call, target->function_handler, arguments);
	span = (struct span){.open = label != NULL, .at_start = memory_in_use()};
	span_resume();
	zend_call_function(call, target);
	span_pause();
	span.open = false;
	if (label)
		CALLGRIND_DUMP_STATS_AT(label);
	zval_ptr_dtor(&returned);
	zend_fcall_info_args_clear(call, true);
	return span.peak;
}
