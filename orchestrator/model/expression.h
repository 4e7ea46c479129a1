/*
 * The language of a complexity class's size and formula.
 *
 *   sum     = product {("+" | "-") product}
 *   product = signed {("*" | "/") signed}
 *   signed  = "-" signed | operand ["^" signed]
 *   operand = number | "(" sum ")" | function "(" sum ")" | variable {"." name | "[" (integer | string) "]"}
 */
#ifndef MODEL_EXPRESSION_H
#define MODEL_EXPRESSION_H

#include "base/error.h"
#include "base/strings.h"
#include "model/wide.h"

enum {
	EXPRESSION_MOST_BYTES = 1000,
	EXPRESSION_MOST_LEVELS = 32
};

/* What an expression may name. */
struct expression_scope {
	const char *const *variables;
	size_t count;
	bool has_paths;
};

/* One use of a variable. */
struct expression_input {
	struct strings path; /* the variable, then the keys */
	size_t start; /* with `end`, its bytes in the text */
	size_t end;
};

/* Pushes an input or a number, or replaces the top of the stack with a function's result. */
struct expression_step {
	struct wide (*unary)(struct wide);
	struct wide (*binary)(struct wide, struct wide);
	bool takes_input; /* the next one */
	double number;
};

/* All zero is one that was never parsed. */
struct expression {
	char *text;
	struct {
		struct expression_step *items;
		size_t count;
	} steps;
	struct {
		struct expression_input *items;
		size_t count;
	} inputs;
};

/* The error is one of expression_blame(). Release the expression whether or not this fails. */
bool expression_parse(
	struct expression *expression, const char *text, const struct expression_scope *scope, struct error *error);

/* `values` has one for each input. */
struct wide expression_evaluate(const struct expression *expression, const double *values);

/* Sets the error to the problem, then the text, then carets under those of its bytes. It is always false. */
bool expression_blame(
	const struct expression *expression, size_t start, size_t end, const char *problem, struct error *error);

void expression_release(struct expression *expression);

#endif
