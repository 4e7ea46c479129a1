/* Finds the files whose names end with Bench.php. */
#ifndef DISCOVER_FIND_H
#define DISCOVER_FIND_H

#include "base/error.h"
#include "base/strings.h"

/*
 * Adds the real path of each such file under the path, or of the file that it names. It does not
 * enter hidden directories, node_modules or Composer's vendor directory on its own, and follows no
 * link within `foreign`, which is a real path or NULL.
 */
bool find_benchmark_files(const char *path, const char *foreign, struct strings *files, struct error *error);

#endif
