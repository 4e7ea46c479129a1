/* What all reports of times are made from. */
#ifndef REPORT_TIMING_REPORT_H
#define REPORT_TIMING_REPORT_H

#include "statistics/summary.h"

/* A timing of the run, with its verdict. It owns nothing. */
struct timed_case {
	const struct timing *timing;
	const struct timing_comparison *comparison; /* the gravest, if it is in several groups; or NULL */
	double outlier_range;
	struct summary summary;
	enum status status;
	const char *cause; /* why it is not measured or skipped, or NULL */
	const char *file; /* with `line`, its method; NULL if that is not known */
	int line;
	bool fails;
};

/* It owns only its lists. */
struct timing_report {
	const struct timed_run *run;
	const struct timing_comparisons *comparisons; /* or NULL */
	struct strings problems; /* what fails the run apart from its cases; a sentence each */
	struct strings notices; /* what the reader should know, and fails nothing; a sentence each */
	const struct strings *notes; /* the suite's, which stderr has had already; or NULL */
	int64_t started_at; /* microseconds since 1970; 0 if it is not known, like the next */
	int64_t elapsed; /* nanoseconds */
	double outlier_range;
	bool is_terse;
	bool shows_detail;
	bool shows_scaling;
	bool shows_raw_p;

	struct {
		struct timed_case *items; /* one for each timing of the run */
		size_t count;
	} cases;
	struct strings warnings; /* those of the run and of the comparisons */
};

/* Fills `cases` and `warnings`, which every format needs. */
void timing_report_judge(struct timing_report *report);

bool timing_report_passes(const struct timing_report *report);

/* Adds a sentence for each thing about the run's PHP or machine that distorts times. */
void timing_report_warnings(const struct timed_run *run, struct strings *warnings);

void timing_report_release(struct timing_report *report);

/* Whether --fail-slower fails the run for it. */
bool timing_comparison_fails(const struct timing_comparisons *comparisons, const struct timing_comparison *comparison);

/* The status as a key and in words, unless a failed assertion is the graver thing to say. */
const char *timed_case_kind(const struct timed_case *timed);
const char *timed_case_verdict(const struct timed_case *timed);

#endif
