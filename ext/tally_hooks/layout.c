#include "layout.h"

#include "compat.h"
#include "php.h"
#include "requests.h"
#include "zend_generators.h"

#include <valgrind/valgrind.h>

static void mark(enum tally_request request, const void *address, const void *meaning)
{
	VALGRIND_DO_CLIENT_REQUEST_STMT(request, address, meaning, 0, 0, 0);
}

void layout_describe(void)
{
	const struct tally_php_layout layout = {
		.current_frame = (uintptr_t)&EG(current_execute_data),
		.frame_size = sizeof(zend_execute_data),
		.frame_function = offsetof(zend_execute_data, func),
		.frame_caller = offsetof(zend_execute_data, prev_execute_data),
		.frame_this = offsetof(zend_execute_data, This.value),
		.frame_flags = offsetof(zend_execute_data, This.u1.type_info),
		.function_flags = offsetof(zend_function, common.fn_flags),
		.function_name = offsetof(zend_function, common.function_name),
		.function_scope = offsetof(zend_function, common.scope),
		.function_file = offsetof(zend_function, op_array.filename),
		.function_line = offsetof(zend_function, op_array.line_start),
		.class_name = offsetof(zend_class_entry, name),
		.object_class = offsetof(zend_object, ce),
		.string_hash = offsetof(zend_string, h),
		.string_text = offsetof(zend_string, val),
		.generator_frame = offsetof(zend_generator, execute_data),
		.generator_delegate = offsetof(zend_generator, node.parent),
		.built_in_type = ZEND_INTERNAL_FUNCTION,
		.object_type = IS_OBJECT,
		.generator_class = (uintptr_t)zend_ce_generator,
		.generator_flag = ZEND_CALL_GENERATOR,
		.trampoline_flag = ZEND_ACC_CALL_VIA_TRAMPOLINE,
	};
	VALGRIND_DO_CLIENT_REQUEST_STMT(TALLY_REQUEST_DESCRIBE_PHP, &layout, 0, 0, 0, 0);
	mark(TALLY_REQUEST_MARK_TASK, zend_compile_file, "(compiling)");
	mark(TALLY_REQUEST_MARK_TASK, zend_compile_string, "(compiling)");
	mark(TALLY_REQUEST_MARK_TASK, zend_autoload, "(autoloading)");
	mark(TALLY_REQUEST_MARK_TASK, gc_collect_cycles, "(garbage collection)");
	const void *function;
	const void *handler;
	for (size_t i = 0; (handler = compat_frameless_handler(i, &function)); i++)
		mark(TALLY_REQUEST_MARK_BUILT_IN, handler, function);
}
