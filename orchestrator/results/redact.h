/* Results are uploaded and kept, and a case may print a password that it got through the environment. */
#ifndef RESULTS_REDACT_H
#define RESULTS_REDACT_H

#include "base/strings.h"
#include "model/suite.h"

/* Copies of the cases for results_write(), with ${NAME} for each of the variables' values in their failures. */
void redact_cases(struct cases *copies, const struct cases *cases, const struct strings *variables);
void redact_release(struct cases *copies);

/* The same for one text, which may be NULL. The caller frees the result. */
char *redact_text(const char *text, const struct strings *variables);

#endif
