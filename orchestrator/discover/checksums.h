#ifndef DISCOVER_CHECKSUMS_H
#define DISCOVER_CHECKSUMS_H

#include "discover/suite_process.h"
#include "model/suite.h"

/* Gives the cases' benchmarks their checksums. Only a command that needs them pays for reading the source. */
bool checksums_ask(const struct cases *cases, struct suite_process *process, struct error *error);

#endif
