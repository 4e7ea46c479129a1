/* The numbers in what sysbench, fio and a speed test's server say. Each number that is read is a valid figure. */
#ifndef MACHINE_READINGS_H
#define MACHINE_READINGS_H

#include "base/strings.h"

struct sysbench_reading {
	char version[32];
	double events_per_second; /* above 0 */
};

struct fio_direction {
	double bytes_per_second;
	double operations_per_second;
};

struct fio_reading {
	char version[32];
	struct fio_direction read, write; /* not both 0 */
};

/* From the text of "sysbench cpu run", 1.0 or later. */
bool sysbench_read(struct sysbench_reading *reading, const char *text);

/* From the output of one group of jobs with --output-format=json. False also if it reports an error. */
bool fio_read(struct fio_reading *reading, const char *text);

/* The seconds of cfRequestDuration in the Server-Timing headers, or 0. */
double server_timing_read(const struct strings *headers);

#endif
