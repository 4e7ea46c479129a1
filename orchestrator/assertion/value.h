/* The values of PHPBench's expressions, with their units and functions. Times are microseconds, and memory is bytes. */
#ifndef ASSERTION_VALUE_H
#define ASSERTION_VALUE_H

#include "base/error.h"

enum value_kind {
	VALUE_NUMBER,
	VALUE_PERCENTAGE,
	VALUE_TRUTH,
	VALUE_LIST
};

struct value {
	enum value_kind kind;
	double number;
	const double *items; /* of a list, which is never empty; borrowed */
	size_t count;
};

/* 0 if there is no such unit. */
double value_unit(const char *name);

struct value value_call(const char *function, const struct value *arguments, size_t count, struct error *error);

#endif
