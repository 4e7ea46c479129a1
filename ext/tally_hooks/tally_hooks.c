/* The functions that PHP sees. tally_hooks.stub.php describes them. */
#include "php.h"

#include "channel.h"
#include "footprint.h"
#include "heap.h"
#include "layout.h"
#include "protocol.h"
#include "server.h"
#include "span.h"
#include "tally_hooks_arginfo.h"
#include "timed_loop.h"
#include "zend_closures.h"
#include "zend_observer.h"

#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

static zif_handler reset_peak_usage;

static ZEND_NAMED_FUNCTION(reset_peak_usage_after_noting_it)
{
	span_note_peak();
	reset_peak_usage(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

/* A benchmark that calls memory_reset_peak_usage() must not hide what it needed before. */
static void guard_peak_usage(void)
{
	zend_function *function = zend_hash_str_find_ptr(CG(function_table), ZEND_STRL("memory_reset_peak_usage"));
	if (!function)
		return; /* it is in disable_functions */
	reset_peak_usage = function->internal_function.handler;
	function->internal_function.handler = reset_peak_usage_after_noting_it;
}

ZEND_FUNCTION(Tally_Hooks_library)
{
	ZEND_PARSE_PARAMETERS_NONE();
	char path[MAXPATHLEN];
	ssize_t length = readlink(PROTOCOL_PATH(PROTOCOL_LIBRARY_FD), path, sizeof path);
	if (length < 0) {
		zend_throw_error(NULL, "This process was not started by Tally");
		RETURN_THROWS();
	}
	RETURN_STRINGL(path, (size_t)length);
}

ZEND_FUNCTION(Tally_Hooks_attach)
{
	ZEND_PARSE_PARAMETERS_NONE();
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	channel_claim();
	footprint_prepare();
	footprint_begin();
}

ZEND_FUNCTION(Tally_Hooks_serve)
{
	ZEND_PARSE_PARAMETERS_NONE();
	if (server_is_worker()) {
		zend_throw_error(NULL, "A worker cannot serve");
		RETURN_THROWS();
	}
	guard_peak_usage();
	heap_prepare();
	layout_describe();
	server_run();
}

ZEND_FUNCTION(Tally_Hooks_receive)
{
	ZEND_PARSE_PARAMETERS_NONE();
	zend_string *line = channel_receive();
	if (line)
		RETURN_STR(line);
}

ZEND_FUNCTION(Tally_Hooks_send)
{
	zend_string *line;
	if (zend_parse_parameters(ZEND_NUM_ARGS(), "S", &line) == FAILURE)
		RETURN_THROWS();
	channel_send(ZSTR_VAL(line), ZSTR_LEN(line));
}

ZEND_FUNCTION(Tally_Hooks_leave_if_forked)
{
	zend_long code;
	if (zend_parse_parameters(ZEND_NUM_ARGS(), "l", &code) == FAILURE)
		RETURN_THROWS();
	if (channel_is_inherited())
		_exit((int)code);
}

ZEND_FUNCTION(Tally_Hooks_settle_heap)
{
	ZEND_PARSE_PARAMETERS_NONE();
	heap_settle();
}

ZEND_FUNCTION(Tally_Hooks_start)
{
	ZEND_PARSE_PARAMETERS_NONE();
	span_start_simulation();
}

ZEND_FUNCTION(Tally_Hooks_stop)
{
	ZEND_PARSE_PARAMETERS_NONE();
	span_stop_simulation();
}

ZEND_FUNCTION(Tally_Hooks_span)
{
	zend_string *label;
	zval *closure;
	HashTable *arguments;
	zend_fcall_info call;
	zend_fcall_info_cache target;
	if (zend_parse_parameters(ZEND_NUM_ARGS(), "P!Oh", &label, &closure, zend_ce_closure, &arguments) == FAILURE)
		RETURN_THROWS();
	zend_fcall_info_init(closure, 0, &call, &target, NULL, NULL);
	RETURN_LONG(span_call(label ? ZSTR_VAL(label) : NULL, &call, &target, arguments));
}

static bool are_closures(HashTable *values)
{
	zval *value;
	ZEND_HASH_FOREACH_VAL (values, value)
		if (Z_TYPE_P(value) != IS_OBJECT || Z_OBJCE_P(value) != zend_ce_closure)
			return false;
	ZEND_HASH_FOREACH_END();
	return zend_hash_num_elements(values);
}

ZEND_FUNCTION(Tally_Hooks_move_to_cpu)
{
	zend_long cpu;
	cpu_set_t allowed, only;
	if (zend_parse_parameters(ZEND_NUM_ARGS(), "l", &cpu) == FAILURE)
		RETURN_THROWS();
	if (cpu == sched_getcpu() || sched_getaffinity(0, sizeof allowed, &allowed) || !CPU_ISSET(cpu, &allowed))
		return;
	CPU_ZERO(&only);
	CPU_SET(cpu, &only);
	sched_setaffinity(0, sizeof only, &only);
	sched_setaffinity(0, sizeof allowed, &allowed);
}

ZEND_FUNCTION(Tally_Hooks_time_calls)
{
	HashTable *steps;
	HashTable *arguments;
	zend_long calls;
	zval *before_call;
	zval *await;
	if (zend_parse_parameters(ZEND_NUM_ARGS(), "hhlO!O!", &steps, &arguments, &calls, &before_call, zend_ce_closure,
		    &await, zend_ce_closure) == FAILURE)
		RETURN_THROWS();
	if (!are_closures(steps) || (!await && zend_hash_num_elements(steps) > 1) || calls < 0) {
		zend_value_error("It takes one closure or a chain of them, and no negative number of calls");
		RETURN_THROWS();
	}
	timed_loop_run(steps, arguments, calls, before_call, await, return_value);
}

ZEND_FUNCTION(Tally_Hooks_waiting_percent)
{
	ZEND_PARSE_PARAMETERS_NONE();
	RETURN_LONG(stopwatch_waiting_percent(span_stopwatch()));
}

ZEND_FUNCTION(Tally_Hooks_pause)
{
	ZEND_PARSE_PARAMETERS_NONE();
	span_pause();
}

ZEND_FUNCTION(Tally_Hooks_resume)
{
	ZEND_PARSE_PARAMETERS_NONE();
	span_resume();
}

static PHP_MINIT_FUNCTION(tally_hooks)
{
#ifdef ZTS
	ZEND_TSRMLS_CACHE_UPDATE();
#endif
	zend_observer_error_register(channel_report_error);
	return SUCCESS;
}

/* By now the user's destructors and shutdown functions have run. Unloading PHP would cost more than a small case. */
static ZEND_MODULE_POST_ZEND_DEACTIVATE_D(tally_hooks)
{
	if (channel_is_claimed())
		_exit(EG(exit_status));
	return SUCCESS;
}

zend_module_entry tally_hooks_module_entry = {
	STANDARD_MODULE_HEADER,
	.name = "tally_hooks",
	.functions = ext_functions,
	.module_startup_func = PHP_MINIT(tally_hooks),
	.version = "1",
	.post_deactivate_func = ZEND_MODULE_POST_ZEND_DEACTIVATE_N(tally_hooks),
	.build_id = ZEND_MODULE_BUILD_ID,
};

#ifdef ZTS
ZEND_TSRMLS_CACHE_DEFINE()
#endif
ZEND_GET_MODULE(tally_hooks)
