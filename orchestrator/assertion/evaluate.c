#include "assertion/evaluate.h"

#include <ctype.h>
#include <math.h>

#include "base/text.h"

enum {
	LONGEST_EXPRESSION = 1000, /* it bounds the depth of the recursion too */
	MOST_ARGUMENTS = 2
};

struct reader {
	const char *at;
	struct assertion_source source;
	struct buffer *compared;
	struct error *error;
};

static struct value read_alternatives(struct reader *reader);

static bool is_in_word(char byte)
{
	return isalnum((unsigned char)byte) || byte == '_' || byte == '.' || (unsigned char)byte > 127;
}

static const char *skip_space(struct reader *reader)
{
	return reader->at += strspn(reader->at, " \t\r\n");
}

static bool take(struct reader *reader, const char *token)
{
	size_t length = strlen(token);
	bool is_next = !reader->error->message && text_starts_with(skip_space(reader), token) &&
		!(is_in_word(token[0]) && is_in_word(reader->at[length]));
	reader->at += is_next ? length : 0;
	return is_next;
}

/* Without taking it. */
static char *next_word(struct reader *reader)
{
	int length = 0;
	for (skip_space(reader); is_in_word(reader->at[length]);)
		length++;
	return xformat("%.*s", length, reader->at);
}

static struct value refuse(struct reader *reader)
{
	if (*skip_space(reader))
		error_note(reader->error, "Tally cannot read it from here on: %s", reader->at);
	else
		error_note(reader->error, "It ends too early.");
	return (struct value){0};
}

static double number_of(struct reader *reader, struct value value)
{
	if (value.kind == VALUE_LIST)
		error_note(reader->error, "It needs a function like mode() or max() around the samples.");
	else if (value.kind != VALUE_NUMBER || !isfinite(value.number))
		error_note(reader->error, "A part of it is no number.");
	return value.number;
}

static bool truth_of(struct reader *reader, struct value value)
{
	if (value.kind != VALUE_TRUTH)
		error_note(reader->error, "It needs a comparison.");
	return value.number != 0;
}

static struct value read_call(struct reader *reader, const char *function)
{
	struct value arguments[MOST_ARGUMENTS];
	size_t count = 0;
	do
		arguments[count++] = read_alternatives(reader);
	while (count < MOST_ARGUMENTS && take(reader, ","));
	return take(reader, ")") ? value_call(function, arguments, count, reader->error) : refuse(reader);
}

static struct value read_operand(struct reader *reader)
{
	if (take(reader, "-"))
		return (struct value){.number = -number_of(reader, read_operand(reader))};
	if (take(reader, "(")) {
		struct value inner = read_alternatives(reader);
		return take(reader, ")") ? inner : refuse(reader);
	}
	if (isdigit((unsigned char)*skip_space(reader)))
		return (struct value){.number = strtod(reader->at, (char **)&reader->at)};
	char *name = next_word(reader);
	reader->at += strlen(name);
	struct value value = {0};
	if (!*name || reader->error->message)
		refuse(reader);
	else if (take(reader, "("))
		value = read_call(reader, name);
	else
		value = reader->source.look_up(reader->source.context, name, reader->error);
	free(name);
	return value;
}

/* 0 if none follows. */
static double take_unit(struct reader *reader)
{
	char *name = next_word(reader);
	double size = value_unit(name);
	reader->at += size > 0 ? strlen(name) : 0;
	free(name);
	return size;
}

static struct value read_quantity(struct reader *reader)
{
	struct value value = read_operand(reader);
	if (take(reader, "%"))
		return (struct value){VALUE_PERCENTAGE, .number = number_of(reader, value)};
	double unit = take_unit(reader);
	if (unit > 0)
		value.number = number_of(reader, value) * unit;
	/* These only say how PHPBench shows the value. */
	if (take(reader, "as") && !take(reader, "time") && !take(reader, "memory") && take_unit(reader) <= 0)
		return refuse(reader);
	if (take(reader, "precision"))
		read_operand(reader);
	return value;
}

static struct value read_product(struct reader *reader)
{
	struct value value = read_quantity(reader);
	for (bool divides; (divides = take(reader, "/")) || take(reader, "*");) {
		double factor = number_of(reader, read_quantity(reader));
		value.number = divides ? number_of(reader, value) / factor : number_of(reader, value) * factor;
	}
	return value;
}

static struct value read_sum(struct reader *reader)
{
	struct value value = read_product(reader);
	for (bool subtracts; !text_starts_with(skip_space(reader), "+/-") &&
		((subtracts = take(reader, "-")) || take(reader, "+"));) {
		double term = number_of(reader, read_product(reader));
		value.number = number_of(reader, value) + (subtracts ? -term : term);
	}
	return value;
}

/* Against what percent_diff() and rstdev() give, "5%" is 5. */
static double side_of(struct reader *reader, struct value value)
{
	value.kind = value.kind == VALUE_PERCENTAGE ? VALUE_NUMBER : value.kind;
	return number_of(reader, value);
}

/* Within the tolerance of the right side, every comparison holds. */
static bool is_tolerated(struct reader *reader, double left, double right)
{
	if (!take(reader, "+/-") && !take(reader, "±"))
		return false;
	struct value tolerance = read_sum(reader);
	double amount = side_of(reader, tolerance) * (tolerance.kind == VALUE_PERCENTAGE ? fabs(right) / 100 : 1);
	buffer_printf(reader->compared, " +/- %.10g", amount);
	return fabs(left - right) <= amount;
}

static struct value read_comparison(struct reader *reader)
{
	static const char *const signs[] = {"<=", ">=", "<", ">", "="};
	struct value value = read_sum(reader);
	size_t sign = 0;
	while (sign < COUNT_OF(signs) && !take(reader, signs[sign]))
		sign++;
	if (sign == COUNT_OF(signs))
		return value;
	double left = side_of(reader, value);
	double right = side_of(reader, read_sum(reader));
	buffer_printf(
		reader->compared, "%s%.10g %s %.10g", reader->compared->length ? ", " : "", left, signs[sign], right);
	bool holds = strchr(signs[sign], left < right ? '<' : left > right ? '>' : '=');
	return (struct value){VALUE_TRUTH, .number = is_tolerated(reader, left, right) || holds};
}

static struct value read_conditions(struct reader *reader)
{
	struct value value = read_comparison(reader);
	while (take(reader, "and")) {
		bool holds = truth_of(reader, value);
		value.number = truth_of(reader, read_comparison(reader)) && holds;
	}
	return value;
}

static struct value read_alternatives(struct reader *reader)
{
	struct value value = read_conditions(reader);
	while (take(reader, "or")) {
		bool holds = truth_of(reader, value);
		value.number = truth_of(reader, read_conditions(reader)) || holds;
	}
	return value;
}

bool assertion_holds(
	const char *expression, struct assertion_source source, struct buffer *compared, struct error *error)
{
	if (strlen(expression) > LONGEST_EXPRESSION)
		return error_set(error, "It is longer than the limit of %d bytes.", LONGEST_EXPRESSION);
	struct reader reader = {expression, source, compared, error};
	struct value value = read_alternatives(&reader);
	if (*skip_space(&reader))
		refuse(&reader);
	return truth_of(&reader, value) && !error->message;
}
