/* Times and their comparisons in words. */
#ifndef REPORT_TIMING_TEXT_H
#define REPORT_TIMING_TEXT_H

#include "base/buffer.h"
#include "statistics/summary.h"

/* With three digits, in the unit that reads best: "41.2 µs". */
struct number_text time_text(double nanoseconds);

/* In the unit of `reference`, so that two times can be read side by side. */
struct number_text time_text_like(double nanoseconds, double reference);

struct compared_times {
	struct number_text before, after;
};

/* In one unit, and apart by the comparison's ratio if it has one. Both sides must have samples. */
struct compared_times compared_times_text(const struct timing_comparison *comparison);

/* Like "0.6 %". */
struct number_text share_text(double fraction);

/* A ratio as a change, like "+10.2 %". */
struct number_text ratio_change_text(double ratio);

/* The confidence interval in percent, like "[+9.1, +11.3]". */
struct number_text interval_text(const struct timing_comparison *comparison);

struct number_text p_text(double p);

/* Collections in a thousand calls, and their time in one call. */
struct number_text collections_text(const struct timing *timing);
struct number_text collection_time_text(const struct timing *timing);

/* Like "noisy, 2 outliers", or empty. The caller frees it. */
char *timing_marks(const struct timing *timing, const struct summary *summary);

/* Like "2. split", escaped. The caller frees it. */
char *timing_step_name(const struct timing *timing, size_t step);

/*
 * Adds a line like "8.31 ms ± 1.1 % (min 8.12 ms), 2.400MiB, 120 samples, noisy", without a line break. The timing
 * must have samples.
 */
void timing_add_line(struct buffer *out, const struct timing *timing, double outlier_range);

/* Adds two lines: the PHP build, and the machine. */
void timed_run_describe(const struct timed_run *run, struct strings *lines);

#endif
