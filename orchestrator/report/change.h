/* How far a measured number is from the expected one. The case must have both. */
#ifndef REPORT_CHANGE_H
#define REPORT_CHANGE_H

#include "model/suite.h"

/* Like "+20.1 %". Against an expected 0 there is no share, so it is the amount, like "+832B". */
struct number_text change_text(const struct bench_case *bench_case, enum metric metric);

/* Like "±2 %" or "±11.9 %". */
struct number_text change_allowed_text(const struct bench_case *bench_case, enum metric metric);

/* The largest share by which one of its metrics is slower, or 0. */
double change_largest(const struct bench_case *bench_case);

/* The slower ones among the cases, from the largest change down. The caller releases the list. */
struct cases change_rank_slower(const struct cases *cases);

#endif
