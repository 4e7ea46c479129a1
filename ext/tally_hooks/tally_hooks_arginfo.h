/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 6fd2095c8f5114ed3af349e9d318a20a6dd11a48 */

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Tally_Hooks_library, 0, 0, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Tally_Hooks_attach, 0, 0, IS_VOID, 0)
ZEND_END_ARG_INFO()

#define arginfo_Tally_Hooks_serve arginfo_Tally_Hooks_attach

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Tally_Hooks_receive, 0, 0, IS_STRING, 1)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Tally_Hooks_send, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, line, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Tally_Hooks_leave_if_forked, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, exitCode, IS_LONG, 0)
ZEND_END_ARG_INFO()

#define arginfo_Tally_Hooks_settle_heap arginfo_Tally_Hooks_attach

#define arginfo_Tally_Hooks_start arginfo_Tally_Hooks_attach

#define arginfo_Tally_Hooks_stop arginfo_Tally_Hooks_attach

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Tally_Hooks_span, 0, 3, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, label, IS_STRING, 1)
	ZEND_ARG_OBJ_INFO(0, function, Closure, 0)
	ZEND_ARG_TYPE_INFO(0, arguments, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Tally_Hooks_time_calls, 0, 5, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, steps, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, arguments, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, calls, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO(0, beforeCall, Closure, 1)
	ZEND_ARG_OBJ_INFO(0, await, Closure, 1)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Tally_Hooks_move_to_cpu, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, cpu, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_Tally_Hooks_waiting_percent, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

#define arginfo_Tally_Hooks_pause arginfo_Tally_Hooks_attach

#define arginfo_Tally_Hooks_resume arginfo_Tally_Hooks_attach

ZEND_FUNCTION(Tally_Hooks_library);
ZEND_FUNCTION(Tally_Hooks_attach);
ZEND_FUNCTION(Tally_Hooks_serve);
ZEND_FUNCTION(Tally_Hooks_receive);
ZEND_FUNCTION(Tally_Hooks_send);
ZEND_FUNCTION(Tally_Hooks_leave_if_forked);
ZEND_FUNCTION(Tally_Hooks_settle_heap);
ZEND_FUNCTION(Tally_Hooks_start);
ZEND_FUNCTION(Tally_Hooks_stop);
ZEND_FUNCTION(Tally_Hooks_span);
ZEND_FUNCTION(Tally_Hooks_time_calls);
ZEND_FUNCTION(Tally_Hooks_move_to_cpu);
ZEND_FUNCTION(Tally_Hooks_waiting_percent);
ZEND_FUNCTION(Tally_Hooks_pause);
ZEND_FUNCTION(Tally_Hooks_resume);

static const zend_function_entry ext_functions[] = {
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "library"), zif_Tally_Hooks_library, arginfo_Tally_Hooks_library, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "library"), zif_Tally_Hooks_library, arginfo_Tally_Hooks_library, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "attach"), zif_Tally_Hooks_attach, arginfo_Tally_Hooks_attach, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "attach"), zif_Tally_Hooks_attach, arginfo_Tally_Hooks_attach, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "serve"), zif_Tally_Hooks_serve, arginfo_Tally_Hooks_serve, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "serve"), zif_Tally_Hooks_serve, arginfo_Tally_Hooks_serve, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "receive"), zif_Tally_Hooks_receive, arginfo_Tally_Hooks_receive, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "receive"), zif_Tally_Hooks_receive, arginfo_Tally_Hooks_receive, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "send"), zif_Tally_Hooks_send, arginfo_Tally_Hooks_send, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "send"), zif_Tally_Hooks_send, arginfo_Tally_Hooks_send, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "leave_if_forked"), zif_Tally_Hooks_leave_if_forked, arginfo_Tally_Hooks_leave_if_forked, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "leave_if_forked"), zif_Tally_Hooks_leave_if_forked, arginfo_Tally_Hooks_leave_if_forked, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "settle_heap"), zif_Tally_Hooks_settle_heap, arginfo_Tally_Hooks_settle_heap, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "settle_heap"), zif_Tally_Hooks_settle_heap, arginfo_Tally_Hooks_settle_heap, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "start"), zif_Tally_Hooks_start, arginfo_Tally_Hooks_start, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "start"), zif_Tally_Hooks_start, arginfo_Tally_Hooks_start, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "stop"), zif_Tally_Hooks_stop, arginfo_Tally_Hooks_stop, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "stop"), zif_Tally_Hooks_stop, arginfo_Tally_Hooks_stop, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "span"), zif_Tally_Hooks_span, arginfo_Tally_Hooks_span, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "span"), zif_Tally_Hooks_span, arginfo_Tally_Hooks_span, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "time_calls"), zif_Tally_Hooks_time_calls, arginfo_Tally_Hooks_time_calls, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "time_calls"), zif_Tally_Hooks_time_calls, arginfo_Tally_Hooks_time_calls, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "move_to_cpu"), zif_Tally_Hooks_move_to_cpu, arginfo_Tally_Hooks_move_to_cpu, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "move_to_cpu"), zif_Tally_Hooks_move_to_cpu, arginfo_Tally_Hooks_move_to_cpu, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "waiting_percent"), zif_Tally_Hooks_waiting_percent, arginfo_Tally_Hooks_waiting_percent, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "waiting_percent"), zif_Tally_Hooks_waiting_percent, arginfo_Tally_Hooks_waiting_percent, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "pause"), zif_Tally_Hooks_pause, arginfo_Tally_Hooks_pause, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "pause"), zif_Tally_Hooks_pause, arginfo_Tally_Hooks_pause, 0)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "resume"), zif_Tally_Hooks_resume, arginfo_Tally_Hooks_resume, 0, NULL, NULL)
#else
	ZEND_RAW_FENTRY(ZEND_NS_NAME("Tally\\Hooks", "resume"), zif_Tally_Hooks_resume, arginfo_Tally_Hooks_resume, 0)
#endif
	ZEND_FE_END
};
