/* Reads a benchmark's complexity class. The suite process only looks up what the size's paths lead to. */
#ifndef DISCOVER_SIZES_H
#define DISCOVER_SIZES_H

#include "model/suite.h"

/* The reply to a `paths` message. A size that does not parse has none, and sizes_read() reports it. */
json_t *sizes_paths(const json_t *question);

/* Sets the class and each case's size from a `benchmark` message, if it has one. Adds what is wrong with them. */
void sizes_read(struct benchmark *benchmark, const json_t *message, struct strings *problems);

#endif
