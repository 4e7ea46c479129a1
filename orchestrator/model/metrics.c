#include "model/metrics.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "base/text.h"

enum {
	UNIT_COUNT = 5,
	LONGEST_NUMBER = 40
};

const char *const metric_names[METRIC_COUNT] = {"instructions", "cycles", "memory"};

struct scale {
	double step;
	const char *units[UNIT_COUNT];
	const char *example;
};

static const struct scale *scale_of(enum metric metric)
{
	static const struct scale counts = {1000, {"", "K", "M", "B", "T"}, "59.00K"};
	static const struct scale bytes = {1024, {"B", "KiB", "MiB", "GiB", "TiB"}, "10.53KiB"};
	return metric == METRIC_MEMORY ? &bytes : &counts;
}

static int decimals_of(double amount)
{
	return (amount < 9.9995) + (amount < 99.995) + (amount < 999.95);
}

struct number_text number_format(const char *prefix, double amount, int decimals, const char *suffix)
{
	static const long long powers[] = {1, 10, 100, 1000};
	long long scaled = llround(fmin(amount * (double)powers[decimals], 9e18));
	struct number_text number;
	snprintf(number.text, sizeof number.text, "%s%lld%s%.*lld%s", prefix, scaled / powers[decimals],
		decimals ? "." : "", decimals, scaled % powers[decimals], suffix);
	return number;
}

struct number_text metric_format_like(enum metric metric, int64_t value, int64_t reference)
{
	const struct scale *scale = scale_of(metric);
	double amount = (double)value;
	double size = (double)reference;
	size_t unit = 0;
	/* Compared as it would be written, so that 999,960 becomes 1.000M and not 1000K. */
	while (unit + 1 < UNIT_COUNT && size >= scale->step - (decimals_of(scale->step - 1) ? 0.05 : 0.5)) {
		size = fmax(size / scale->step, 1);
		amount = value == reference ? size : amount / scale->step;
		unit++;
	}
	return number_format("", amount, unit ? decimals_of(amount) : 0, scale->units[unit]);
}

struct number_text metric_format(enum metric metric, int64_t value)
{
	return metric_format_like(metric, value, value);
}

/* A number taken apart. */
struct spelling {
	char digits[LONGEST_NUMBER + 1]; /* with its points and commas, without its spaces and underscores */
	char unit[LONGEST_NUMBER + 1];
};

/* Word processors and web pages put a no-break space before a unit. */
static size_t space_length(const char *text)
{
	if (*text == ' ' || *text == '\t')
		return 1;
	if (text_starts_with(text, "\u00A0"))
		return 2;
	return text_starts_with(text, "\u202F") ? 3 : 0;
}

static const char *skip_spaces(const char *text)
{
	for (size_t length; (length = space_length(text));)
		text += length;
	return text;
}

static const char *skip_group_separator(const char *text)
{
	size_t length = *text == '_' ? 1 : space_length(text);
	size_t digits = strspn(text + length, "0123456789");
	return length && (*text == '_' ? digits > 0 : digits == 3) ? text + length : text;
}

static bool take_apart(const char *text, struct spelling *spelling)
{
	size_t length = 0;
	if (strlen(text) > LONGEST_NUMBER)
		return false;
	for (text = skip_spaces(text); isdigit((unsigned char)*text) || *text == '.' || *text == ',';) {
		spelling->digits[length++] = *text;
		text = skip_group_separator(text + 1);
	}
	length = 0;
	for (text = skip_spaces(text); isalpha((unsigned char)*text); text++)
		spelling->unit[length++] = *text;
	return isdigit((unsigned char)spelling->digits[0]) && !*skip_spaces(text);
}

static int find_unit(const struct scale *scale, const char *name)
{
	for (int unit = 0; unit < UNIT_COUNT; unit++)
		if (strcasecmp(name, scale->units[unit]) == 0)
			return unit;
	return *name ? -1 : 0;
}

/* The unit that starts like this one: KiB for KB or K, B for bytes, and for counts B for G. */
static int guess_unit(const struct scale *scale, const char *name)
{
	for (int unit = 0; unit < UNIT_COUNT; unit++)
		if (toupper((unsigned char)*name) == scale->units[unit][0])
			return unit;
	return toupper((unsigned char)*name) == 'G' ? 3 : -1;
}

/* Separators before three digits group thousands, unless a unit makes the last one a likely point. */
static struct number_text guess_digits(const char *digits, bool has_multiplier)
{
	struct number_text clean = {{0}};
	size_t length = 0;
	for (; *digits && length + 1 < sizeof clean.text; digits++) {
		size_t following = strspn(digits + 1, "0123456789");
		if (isdigit((unsigned char)*digits))
			clean.text[length++] = *digits;
		else if (following && !digits[1 + following] && (following != 3 || has_multiplier))
			clean.text[length++] = '.';
	}
	return clean;
}

static bool refuse(const struct scale *scale, const char *text, const struct spelling *spelling, struct error *error)
{
	int unit = guess_unit(scale, spelling->unit);
	unit = *spelling->unit ? unit : 0;
	struct number_text clean = guess_digits(spelling->digits, unit > 0);
	if (unit < 0 || !*clean.text || (!unit && strchr(clean.text, '.')))
		return error_set(error, "\"%.60s\" is not a number. Write it like \"%s\".", text, scale->example);
	return error_set(error, "\"%s\" is ambiguous. Write \"%s%s\" if that is what it means.", text, clean.text,
		scale->units[unit]);
}

bool metric_parse(enum metric metric, const char *text, int64_t *value, struct error *error)
{
	const struct scale *scale = scale_of(metric);
	struct spelling spelling = {{0}, {0}};
	if (!take_apart(text, &spelling))
		return refuse(scale, text, &(struct spelling){{0}, {0}}, error);
	char *end;
	double amount = strtod(spelling.digits, &end);
	int unit = find_unit(scale, spelling.unit);
	/* Without a unit, 59.000 may well mean 59000. */
	if (*end || unit < 0 || (!unit && strchr(spelling.digits, '.')))
		return refuse(scale, text, &spelling, error);
	amount *= pow(scale->step, unit);
	if (amount > (double)METRIC_LIMIT)
		return error_set(
			error, "\"%s\" is above the limit of %s.", text, metric_format(metric, METRIC_LIMIT).text);
	*value = llround(amount);
	return true;
}

int64_t metric_round(enum metric metric, int64_t value)
{
	struct error error = {0};
	metric_parse(metric, metric_format(metric, value).text, &value, &error);
	error_release(&error);
	return value;
}
