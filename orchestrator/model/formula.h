/* An expression of n that says how instructions may grow. */
#ifndef MODEL_FORMULA_H
#define MODEL_FORMULA_H

#include "model/expression.h"

/* Release the formula as an expression, whether or not this fails. */
bool formula_parse(struct expression *formula, const char *text, struct error *error);

struct wide formula_at(const struct expression *formula, double size);

/* Only between such sizes does it give a growth. */
bool formula_is_positive(const struct expression *formula, double size);

/* The factor from one size to another. */
struct wide formula_growth(const struct expression *formula, double from, double to);

#endif
