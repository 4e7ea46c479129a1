#include "timing/timer.h"

#include "measure/requests.h"
#include "process/php.h"

bool timer_start(struct timer *timer, struct error *error)
{
	if (!php_server_recipe(&timer->pool.recipe, timer->installation, timer->workspace, timer->configuration, error))
		return false;
	pool_warm_up(&timer->pool);
	return true;
}

bool timer_describe(struct timer *timer, struct error *error)
{
	return timer->php_build || request_description(&timer->pool, &timer->php_build, error);
}

void timer_release(struct timer *timer)
{
	pool_release(&timer->pool);
	json_decref(timer->php_build);
	timer->php_build = NULL;
}
