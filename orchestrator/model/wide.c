#include "model/wide.h"

#include <float.h>
#include <math.h>

static const struct wide UNDEFINED = {NAN, 0};

static struct wide scaled(long double value, long double exponent)
{
	if (!isfinite(value) || !isfinite(exponent))
		return UNDEFINED;
	int shift;
	long double fraction = frexpl(value, &shift);
	return (struct wide){fraction, fraction == 0 ? 0 : exponent + shift};
}

static struct wide two_to_the(long double power)
{
	long double whole = floorl(power);
	return scaled(exp2l(power - whole), whole);
}

static long double log2_of_magnitude(struct wide number)
{
	return log2l(2 * fabsl(number.fraction)) + (number.exponent - 1);
}

struct wide wide_from(long double value)
{
	return scaled(value, 0);
}

long double wide_value(struct wide number)
{
	return ldexpl(number.fraction, (int)fmaxl(fminl(number.exponent, 2 * LDBL_MAX_EXP), 2 * LDBL_MIN_EXP));
}

bool wide_is_defined(struct wide number)
{
	return !isnan(number.fraction);
}

struct wide wide_add(struct wide left, struct wide right)
{
	if (left.fraction == 0 || right.fraction == 0)
		return left.fraction == 0 ? right : left;
	long double exponent = fmaxl(left.exponent, right.exponent);
	left.exponent -= exponent;
	right.exponent -= exponent;
	return scaled(wide_value(left) + wide_value(right), exponent);
}

struct wide wide_subtract(struct wide left, struct wide right)
{
	return wide_add(left, wide_negate(right));
}

struct wide wide_multiply(struct wide left, struct wide right)
{
	return scaled(left.fraction * right.fraction, left.exponent + right.exponent);
}

struct wide wide_divide(struct wide left, struct wide right)
{
	return scaled(left.fraction / right.fraction, left.exponent - right.exponent);
}

struct wide wide_power(struct wide base, struct wide power)
{
	/* For powl(), NaN^0 and 1^NaN are 1. */
	if (!wide_is_defined(base) || !wide_is_defined(power))
		return UNDEFINED;
	long double times = wide_value(power);
	long double plain = powl(wide_value(base), times);
	if (base.fraction == 0 || (isnormal(wide_value(base)) && isnormal(plain)))
		return wide_from(plain);
	struct wide sign = wide_from(powl(copysignl(1, base.fraction), times));
	return wide_multiply(sign, two_to_the(times * log2_of_magnitude(base)));
}

struct wide wide_negate(struct wide number)
{
	return (struct wide){-number.fraction, number.exponent};
}

struct wide wide_log(struct wide number)
{
	return number.fraction > 0 ? wide_from(log2_of_magnitude(number) * M_LN2l) : UNDEFINED;
}

struct wide wide_sqrt(struct wide number)
{
	return wide_power(number, wide_from(0.5));
}

struct wide wide_exp(struct wide number)
{
	return two_to_the(wide_value(number) / M_LN2l);
}

struct wide wide_factorial(struct wide number)
{
	if (number.fraction < 0)
		return UNDEFINED;
	long double plain = tgammal(wide_value(number) + 1);
	return isfinite(plain) ? wide_from(plain) : wide_exp(wide_from(lgammal(wide_value(number) + 1)));
}
