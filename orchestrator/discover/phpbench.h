/* What it takes to find the suite of a project that is set up for PHPBench. */
#ifndef DISCOVER_PHPBENCH_H
#define DISCOVER_PHPBENCH_H

#include "base/strings.h"

/* The name of PHPBench's configuration in the directory, or NULL. */
const char *phpbench_file_in(const char *directory);

/* Adds the benchmarks written for Tally that lie under `usual` but under none of the paths. */
void phpbench_add_tallys_own(struct strings *paths, const char *usual);

#endif
