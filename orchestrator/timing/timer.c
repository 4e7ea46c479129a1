#include "timing/timer.h"

#include <math.h>

#include "base/text.h"
#include "measure/class_hooks.h"
#include "measure/requests.h"
#include "process/loop.h"
#include "process/php.h"

enum {
	PADDING_STRINGS = 200,
	LONGEST_SMALL_STRING = 3000, /* PHP keeps longer ones in whole pages */
	MOST_PADDING_PAGES = 32,
	PAGE = 4096
};

bool timer_configure(struct timer *timer, struct error *error)
{
	return php_server_recipe(
		&timer->pool.recipe, timer->installation, timer->workspace, timer->configuration, error);
}

bool timer_start(struct timer *timer, struct error *error)
{
	if (!timer_configure(timer, error))
		return false;
	pool_warm_up(&timer->pool);
	return true;
}

/* No case is left that the failure could be put down to. */
static void leave_class(struct timer *timer)
{
	char *failure = class_hooks_leave(&timer->pool);
	struct buffer out = {0};
	if (failure && !loop_is_interrupted())
		text_indent(&out, "Note: ", failure);
	fputs(buffer_text(&out), stderr);
	buffer_release(&out);
	free(failure);
}

void timer_renew(struct timer *timer, unsigned generation, uint32_t seed)
{
	leave_class(timer);
	struct recipe recipe = timer->pool.recipe;
	timer->pool.recipe = (struct recipe){0};
	pool_release(&timer->pool);
	timer->pool.recipe = recipe;
	pool_warm_up(&timer->pool);
	if (!timer->generation)
		memcpy(timer->random, &seed, sizeof seed);
	timer->generation = generation;
}

json_t *timer_draw_padding(struct timer *timer)
{
	if (!timer->generation)
		return NULL;
	json_t *lengths = json_pack("[I]", (json_int_t)(nrand48(timer->random) % MOST_PADDING_PAGES * PAGE));
	for (int i = 0; i < PADDING_STRINGS; i++)
		json_array_append_new(
			lengths, json_integer((json_int_t)pow(LONGEST_SMALL_STRING, erand48(timer->random))));
	return lengths;
}

bool timer_describe(struct timer *timer, struct error *error)
{
	return timer->php_build || request_description(&timer->pool, &timer->php_build, error);
}

void timer_release(struct timer *timer)
{
	leave_class(timer);
	pool_release(&timer->pool);
	json_decref(timer->php_build);
	timer->php_build = NULL;
}
