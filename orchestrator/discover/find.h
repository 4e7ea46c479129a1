/* Finds the files whose names end with Bench.php. */
#ifndef DISCOVER_FIND_H
#define DISCOVER_FIND_H

#include "base/error.h"
#include "base/strings.h"

/*
 * Adds the real path of each such file under the path, or of the file that it names. It does not
 * enter hidden directories, node_modules or Composer's vendor directory on its own.
 */
bool find_benchmark_files(const char *path, struct strings *files, struct error *error);

#endif
