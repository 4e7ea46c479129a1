#include "compat.h"

#include "php.h"
#include "php_main.h"

#ifdef ZEND_MAX_EXECUTION_TIMERS
#include "zend_max_execution_timer.h"
#endif

void compat_after_fork(void)
{
#if PHP_VERSION_ID >= 80500
	php_child_init();
#elif defined(ZEND_MAX_EXECUTION_TIMERS)
	zend_max_execution_timer_init();
#endif
}

const void *compat_frameless_handler(size_t index, const void **function)
{
#if PHP_VERSION_ID >= 80400
	*function = zend_flf_functions[index];
	return zend_flf_handlers[index];
#else
	*function = NULL;
	return NULL;
#endif
}
