/* Looks at one thing on the disk that numbers can depend on. */
#ifndef WATCH_PROBE_H
#define WATCH_PROBE_H

#include <stdint.h>

#include "base/strings.h"

enum probe_kind {
	PROBE_FILE, /* its text; of anything but a plain file, only its type */
	PROBE_LISTING, /* the names in a directory */
	PROBE_MATCH, /* the names that a pattern matches */
	PROBE_BENCHMARKS, /* the names of the benchmark files at a path */
	PROBE_PHP_FILES, /* the same by PHPBench's rules */
	PROBE_TREE, /* the sizes and times of the PHP files below a directory */
};

/* All zero is one that was never taken. Times are nanoseconds on probe_clock(). */
struct probe {
	uint64_t contents; /* a hash */
	uint64_t status; /* a hash that differs after any write to a plain file, also of the same text */
	int64_t changed_at; /* or later */
	int64_t taken_at;
	bool is_missing;
	bool is_empty;
	struct strings directories; /* where a change would raise an event */
};

/* The clock that the kernel stamps files with. */
int64_t probe_clock(void);

/* Brings the probe up to date. It reads a file only if its status leaves a doubt. */
void probe_take(struct probe *probe, enum probe_kind kind, const char *path);

void probe_release(struct probe *probe);

#endif
