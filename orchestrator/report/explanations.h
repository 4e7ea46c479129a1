/* Says why cases are slower. */
#ifndef REPORT_EXPLANATIONS_H
#define REPORT_EXPLANATIONS_H

#include "report/report.h"

/* NULL unless the case is slower. Kept results can hold one for a case that no longer is. */
const struct explanation *explanation_of(const struct bench_case *bench_case);

/* Adds the lines of the case's explanation, if it has one, each after a line break and not escaped. */
void explanation_describe(struct buffer *out, const struct bench_case *bench_case);

/* Adds the section with the explanations of at most that many cases, the worst first. */
void explanations_add(struct document *document, const struct report *report, size_t most);

#endif
