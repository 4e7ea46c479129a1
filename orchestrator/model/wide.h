/* Floating-point numbers whose exponent has room for 2^n and n! of any real size. */
#ifndef MODEL_WIDE_H
#define MODEL_WIDE_H

#include <stdbool.h>

/* fraction * 2^exponent. What has no value, like 1/0, has a NaN fraction, and so has all that is made from it. */
struct wide {
	long double fraction; /* 0, or from 0.5 to below 1, with the sign */
	long double exponent; /* whole */
};

struct wide wide_from(long double value);

/* Infinite or 0 if it is out of range. */
long double wide_value(struct wide number);
bool wide_is_defined(struct wide number);

struct wide wide_add(struct wide left, struct wide right);
struct wide wide_subtract(struct wide left, struct wide right);
struct wide wide_multiply(struct wide left, struct wide right);
struct wide wide_divide(struct wide left, struct wide right);
struct wide wide_power(struct wide base, struct wide power);

struct wide wide_negate(struct wide number);
struct wide wide_log(struct wide number);
struct wide wide_sqrt(struct wide number);
struct wide wide_exp(struct wide number);

/* Between whole numbers it follows the gamma function. */
struct wide wide_factorial(struct wide number);

#endif
