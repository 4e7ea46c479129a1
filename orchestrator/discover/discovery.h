/* Has the suite process load the benchmarks, and builds the suite from what it reports. */
#ifndef DISCOVER_DISCOVERY_H
#define DISCOVER_DISCOVERY_H

#include "discover/suite_process.h"
#include "model/configuration.h"
#include "model/suite.h"

/* The paths used when the command line has none: the configuration's, else benchmarks/, else its directory. */
void discovery_default_paths(const struct configuration *configuration, struct strings *paths);

/* The error names every mistake found, each on a line that starts with its place. */
bool discovery_run(struct suite *suite, struct suite_process *process, const struct configuration *configuration,
	const struct strings *paths, struct error *error);

#endif
