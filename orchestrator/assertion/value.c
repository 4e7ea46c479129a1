#include "assertion/value.h"

#include <math.h>
#include <strings.h>

#include "statistics/summary.h"

enum {
	DENSITY_POINTS = 512
};

static const struct {
	const char *name; /* in the singular */
	const char *sign;
	double size;
} units[] = {
	{"nanosecond", "ns", 1e-3},
	{"microsecond", "us", 1},
	{"microsecond", "μs", 1},
	{"microsecond", "µs", 1},
	{"millisecond", "ms", 1e3},
	{"second", "s", 1e6},
	{"minute", "m", 60e6},
	{"hour", "h", 3600e6},
	{"day", "d", 86400e6},
	{"byte", "b", 1},
	{"kilobyte", "kb", 1e3},
	{"megabyte", "mb", 1e6},
	{"gigabyte", "gb", 1e9},
	{"kibibyte", "kib", 1 << 10},
	{"mebibyte", "mib", 1 << 20},
	{"gibibyte", "gib", 1 << 30},
};

double value_unit(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(units); i++) {
		size_t length = strlen(units[i].name);
		if (strcasecmp(name, units[i].sign) == 0 ||
			(strncmp(name, units[i].name, length) == 0 &&
				(!name[length] || strcmp(name + length, "s") == 0)))
			return units[i].size;
	}
	return 0;
}

static double fold(double (*pick)(double, double), const double *items, size_t count)
{
	double picked = items[0];
	for (size_t i = 1; i < count; i++)
		picked = pick(picked, items[i]);
	return picked;
}

static double least(const double *items, size_t count)
{
	return fold(fmin, items, count);
}

static double most(const double *items, size_t count)
{
	return fold(fmax, items, count);
}

static double sum(const double *items, size_t count)
{
	double total = 0;
	for (size_t i = 0; i < count; i++)
		total += items[i];
	return total;
}

static double mean(const double *items, size_t count)
{
	return sum(items, count) / (double)count;
}

/* Of the population, unlike Tally's own. */
static double variance(const double *items, size_t count)
{
	double centre = mean(items, count);
	double squares = 0;
	for (size_t i = 0; i < count; i++)
		squares += (items[i] - centre) * (items[i] - centre);
	return squares / (double)count;
}

static double deviation(const double *items, size_t count)
{
	return sqrt(variance(items, count));
}

static double relative_deviation(const double *items, size_t count)
{
	double centre = mean(items, count);
	return centre == 0 ? 0 : 100 * deviation(items, count) / centre;
}

/* The peak of a Gaussian kernel density estimate with Scott's bandwidth, among evenly spaced points. */
static double mode(const double *items, size_t count)
{
	double low = least(items, count);
	double step = (most(items, count) - low) / (DENSITY_POINTS - 1);
	double spread = count > 1 ? variance(items, count) * (double)count / (double)(count - 1) : 0;
	double kernel_variance = spread * pow((double)count, -0.4);
	double peak = low;
	double highest = 0;
	for (int point = 0; kernel_variance > 0 && point < DENSITY_POINTS; point++) {
		double at = low + point * step;
		double density = 0;
		for (size_t i = 0; i < count; i++)
			density += exp(-(at - items[i]) * (at - items[i]) / (2 * kernel_variance));
		peak = density > highest ? at : peak;
		highest = fmax(highest, density);
	}
	return peak;
}

static double length_of(const double *items, size_t count)
{
	return (double)count;
}

static double first(const double *items, size_t count)
{
	return items[0];
}

static const struct {
	const char *name;
	double (*of_list)(const double *, size_t);
} functions[] = {{"mode", mode}, {"mean", mean}, {"median", statistics_median}, {"min", least}, {"max", most},
	{"sum", sum}, {"variance", variance}, {"stdev", deviation}, {"rstdev", relative_deviation},
	{"count", length_of}, {"first", first}};

struct value value_call(const char *function, const struct value *arguments, size_t count, struct error *error)
{
	if (strcmp(function, "percent_diff") == 0 && count == 2 && arguments[0].kind == VALUE_NUMBER &&
		arguments[1].kind == VALUE_NUMBER)
		return (struct value){.number = 100 * (arguments[1].number / arguments[0].number - 1)};
	for (size_t i = 0; count == 1 && arguments->kind == VALUE_LIST && i < COUNT_OF(functions); i++)
		if (strcmp(function, functions[i].name) == 0)
			return (struct value){.number = functions[i].of_list(arguments->items, arguments->count)};
	error_note(error, "Tally has no function %s() that takes these arguments.", function);
	return (struct value){0};
}
