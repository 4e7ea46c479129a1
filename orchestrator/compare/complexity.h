/* Benchmarks whose cases are compared with their base, and what accept does to their presets. */
#ifndef COMPARE_COMPLEXITY_H
#define COMPARE_COMPLEXITY_H

#include "discover/suite_process.h"
#include "model/suite.h"

/* The first case of the smallest size. NULL without a class. */
const struct bench_case *complexity_base(const struct benchmark *benchmark);

/* Adds the base of each selected case. The cases are in the suite's order, and stay so. */
void complexity_add_bases(struct cases *selected);

/* Makes the case expect the instructions of its base, which must have them, times the formula's growth. */
void complexity_expect(struct bench_case *bench_case, const struct expression *formula);

struct complexity_change {
	enum status status; /* slower, faster, or unchanged for nothing to do: then the rest is zero */
	char *from; /* like "O(n)" */
	char *to;
	const char *attribute; /* the short name of the class, like "Quadratic" */
	int degree; /* for Polynomial, else 0 */
};

/*
 * Finds the lowest preset that bounds the measured instructions. There is nothing to do without a preset, or
 * if the cases were skipped. Fails if a case lacks its instructions, or if no preset bounds them.
 */
bool complexity_propose(const struct benchmark *benchmark, struct suite_process *process,
	struct complexity_change *change, struct error *error);
void complexity_change_release(struct complexity_change *change);

#endif
