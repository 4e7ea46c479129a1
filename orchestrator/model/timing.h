/* What the clock says of cases, and of two versions of them. All times are nanoseconds. */
#ifndef MODEL_TIMING_H
#define MODEL_TIMING_H

#include "model/suite.h"

enum {
	PACE_FREE = -1
};

/* How a case is sampled. A count that is PACE_FREE is found by measuring. */
struct pace {
	int64_t warmup_calls;
	int64_t least_warmup_calls; /* if those are free */
	int64_t calls; /* in a sample */
	int64_t samples;
	double pause; /* after each sample */
	double sample_time; /* what the calls of one sample should take together */
	double warmup_time; /* at most; it takes at least half of that */
	double sampling_time; /* at least */
	double longest_time; /* of sampling, while the median is not yet precise or samples are too few */
	int64_t least_samples;
	double time_limit; /* of one sample, or 0 for that of the configuration */
	double retry_threshold; /* samples further from their mean than this fraction are taken again; 0 for none */
	bool has_process_per_sample; /* with its own set-up and warm-up calls */
	bool is_cold; /* each sample is the first call in its process */
};

/* The times are those of one call. */
struct sample {
	double real; /* without the loop's own cost, and never below 0 */
	double user;
	double system;
	int64_t memory; /* the peak of one call */
	unsigned process; /* counted from 0 in its timing */
};

/* One function of a chain. */
struct timed_step {
	char *name;
	struct {
		double *items; /* one for each sample */
		size_t count;
	} real;
};

/* One row of a timed run. It owns all but the case. */
struct timing {
	char *id; /* valid UTF-8 on one line */
	const struct bench_case *bench_case; /* NULL if it was read from a file */
	json_t *parameters; /* as a case has them */
	struct pace pace; /* as asked for */

	struct {
		struct sample *items; /* in the order taken; none after a failure */
		size_t count;
	} samples;
	struct {
		struct timed_step *items;
		size_t count;
	} steps;
	int64_t calls; /* in each sample */
	unsigned processes;
	int64_t collections; /* of garbage, during all samples */
	double collection_time;
	double resolution; /* a call's time below this cannot be told from that of the loop and the clock */
	double reference; /* what the work of timing/reference.h took meanwhile; 0 if it was not timed */
	bool is_unsteady; /* its warm-up ran out of time */

	json_t *process_memory; /* PHPBench's peak, final and real bytes, if an assertion needs them; else NULL */
	struct strings failed_assertions; /* a sentence each; it stays measured, and fails the run */
	char *skip_reason; /* NULL unless it was skipped */
	char *failure; /* why it is not measured */
	char *output; /* what it printed, kept only when it is to be shown */
};

/* It owns the timings. */
struct timings {
	struct timing **items;
	size_t count;
};

/* All zero is an empty one. */
struct timed_run {
	json_t *environment; /* the PHP build: see results/environment.h */
	json_t *machine; /* the hardware and the system, as an object of strings */
	json_t *history; /* what an import needs besides, or NULL: see history/kept.h */
	struct timings timings;
};

/* Two timings of one case, or a case and the first of its group. It borrows them. */
struct timing_comparison {
	const struct timing *before; /* NULL if only `after` has the case */
	const struct timing *after; /* NULL if only `before` has it */
	enum status status; /* slower and faster need both significance and size */
	bool has_ratio; /* if not, the numbers below mean nothing */
	double ratio; /* after / before: finite and above 0 */
	double low; /* with `high`, its confidence interval */
	double high;
	double raw_p;
	double p; /* corrected for the number of comparisons */
};

enum comparison_kind {
	COMPARED_WITH_SAVED,
	COMPARED_WITHIN_GROUPS,
	COMPARED_AGAINST
};

struct timing_comparisons {
	enum comparison_kind kind;
	char *before_name; /* the file, commit or path; NULL within groups */
	double alpha;
	double threshold; /* a fraction */
	double failing_ratio; /* a slower case above this fails the run; 0 if none does */
	bool gives_no_verdicts; /* the other run is from another machine: each status is "skipped" */
	unsigned rounds; /* with the next two, 0 for a saved run */
	unsigned processes;
	uint64_t seed;
	struct strings warnings;
	struct timing_comparison *items;
	size_t count;
};

/* Copies the case's ID, its parameters and its reason to be skipped. */
struct timing *timing_new(const struct bench_case *bench_case, const struct pace *pace);
void timing_free(struct timing *timing);

/* Makes it not measured, and drops its samples. The first cause is kept. */
void timing_fail(struct timing *timing, const char *format, ...) PRINTF_LIKE(2);

void timing_drop_samples(struct timing *timing);

/* Not measured or skipped; else new, since only a comparison can say more. */
enum status timing_status(const struct timing *timing);

/* What `process_memory` holds of an object, or NULL if it lacks a part. */
json_t *timing_process_memory(const json_t *object);

/* Whether the value of a parameter is a number or in the case's ID anyway. Any other may be a secret. */
bool parameter_is_public(const char *value, const char *id);

/* The real time of each sample, for the caller to free. */
double *timing_real_times(const struct timing *timing);

/* Their cases, in a list for the caller to release. */
struct cases timings_cases(const struct timings *timings);

void timings_release(struct timings *timings);
void timed_run_release(struct timed_run *run);
void timing_comparisons_release(struct timing_comparisons *comparisons);

#endif
