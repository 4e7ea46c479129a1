/* Finds the files that may hold benchmarks. */
#ifndef DISCOVER_FIND_H
#define DISCOVER_FIND_H

#include "base/error.h"
#include "base/strings.h"

enum find_names {
	FIND_BENCH_FILES, /* those that end with Bench.php */
	FIND_PHP_FILES /* for PHPBench's rules, which the suite process applies */
};

/*
 * Adds the real path of each such file under the path, or of the file that it names. It does not
 * enter hidden directories, node_modules or Composer's vendor directory on its own, and follows no
 * link within `foreign`, which is a real path or NULL.
 */
bool find_benchmark_files(
	const char *path, const char *foreign, enum find_names names, struct strings *files, struct error *error);

#endif
