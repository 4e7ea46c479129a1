/* Evaluates the expression of one of PHPBench's assertions. */
#ifndef ASSERTION_EVALUATE_H
#define ASSERTION_EVALUATE_H

#include "assertion/value.h"
#include "base/buffer.h"

/* Gives the value of a name like variant.time.avg, or sets the error. */
struct assertion_source {
	struct value (*look_up)(void *context, const char *name, struct error *error);
	void *context;
};

/*
 * Whether it holds. If it cannot be checked, it does not, and the error says why. `compared` gets the numbers of each
 * comparison, like "12.5 < 10".
 */
bool assertion_holds(
	const char *expression, struct assertion_source source, struct buffer *compared, struct error *error);

#endif
