/* What all reports of times are made from. */
#ifndef REPORT_TIMING_REPORT_H
#define REPORT_TIMING_REPORT_H

#include "model/timing.h"

/* It owns only its lists of strings. */
struct timing_report {
	const struct timed_run *run;
	const struct timing_comparisons *comparisons; /* or NULL */
	struct strings problems; /* what fails the run apart from its cases; a sentence each */
	struct strings notices; /* what the reader should know, and fails nothing; a sentence each */
	double outlier_range;
	bool is_terse;
	bool shows_detail;
	bool shows_scaling;
	bool shows_raw_p;
};

#endif
