/* Judges measured numbers against expected ones. */
#ifndef COMPARE_VERDICT_H
#define COMPARE_VERDICT_H

#include "discover/suite_process.h"
#include "model/suite.h"

/*
 * Takes note that the cases have their results, asks their policies what they allow, and sets their statuses.
 * A case with a complexity class is judged by whichever call brings the later of it and its base.
 */
bool verdict_judge(const struct cases *cases, struct suite_process *process, struct error *error);

/* Slower, faster or unchanged. New for a metric that lacks one of the two numbers. */
enum status verdict_of_metric(const struct bench_case *bench_case, enum metric metric);

bool verdict_fails_run(enum status status);

/* Slower than a #[Complexity] allows, which accept never rewrites. */
bool verdict_outgrows_own_formula(const struct bench_case *bench_case);

/* Whether accept has something to write for the case. */
bool verdict_can_be_accepted(const struct bench_case *bench_case);

#endif
