#include "statistics/student.h"

#include <math.h>

enum {
	FRACTION_TERMS = 400,
	HALVINGS = 64
};

/* The regularised incomplete beta function by its continued fraction, which converges fast below the mean. */
static double beta_below(double x, double rest, double a, double b)
{
	double fraction = 1;
	for (int m = FRACTION_TERMS / 2; m > 0; m--) {
		fraction = 1 + m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)) / fraction;
		fraction = 1 - (a + m - 1) * (a + b + m - 1) * x / ((a + 2 * m - 2) * (a + 2 * m - 1)) / fraction;
	}
	return exp(a * log(x) + b * log(rest) + lgamma(a + b) - lgamma(a) - lgamma(b)) / (a * fraction);
}

double student_tails(double t, double freedom)
{
	double a = freedom / 2, b = 0.5;
	double x = freedom / (freedom + t * t), rest = t * t / (freedom + t * t);
	return x < (a + 1) / (a + b + 2) ? beta_below(x, rest, a, b) : 1 - beta_below(rest, x, b, a);
}

double student_bound(double tails, double freedom)
{
	double low = 0, high = 1;
	while (student_tails(high, freedom) > tails) {
		low = high;
		high *= 2;
	}
	for (int i = 0; i < HALVINGS; i++) {
		double middle = (low + high) / 2;
		*(student_tails(middle, freedom) > tails ? &low : &high) = middle;
	}
	return high;
}
