/* The directory that a benchmark's tally.php and tally.lock are in. */
#ifndef DISCOVER_HOME_H
#define DISCOVER_HOME_H

#include "model/configuration.h"
#include "model/suite.h"

/*
 * The working directory if it has one of the files. Otherwise the nearest directory with one that is around all the
 * paths, or around the working directory; NULL if there is none. The caller frees it.
 */
char *home_find(const struct strings *paths, bool *depends_on_paths);

/* Fails if no home was found although a benchmark has a lock file, against which its cases might not pass. */
bool home_check(const struct configuration *configuration, const struct suite *suite, struct error *error);

#endif
