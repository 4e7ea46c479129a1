#ifndef TALLY_ENVIRONMENT_H
#define TALLY_ENVIRONMENT_H

#include <stdbool.h>

/*
 * Replaces the fixed environment that the server started with by the cases' own, in `environ`,
 * $_SERVER and $_ENV. Each variable has a place of its own outside the stack and the heaps, so that
 * the length of one moves nothing else. Sets errno on failure.
 */
bool environment_install(void);

#endif
