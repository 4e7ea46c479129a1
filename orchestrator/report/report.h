/* What all reports are made from. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "base/buffer.h"
#include "model/suite.h"
#include "report/document.h"

/* It owns nothing. */
struct report {
	const struct suite *suite;
	const struct cases *cases; /* judged */
	json_t *environment;
	const char *against; /* describes the commit whose numbers are the expected ones, or NULL */
	const char *against_commit; /* its hash */
	const char *rerun; /* "tally run" as it must be typed to count the same suite in the same way */
	const char *accept; /* the commands that accept these numbers, one on each line; NULL if that is done */
	const char *patch; /* accepts them through "git apply"; NULL if there is none */
	struct strings problems; /* what fails the run apart from its cases, such as a missing shard; a sentence each */
	struct strings environment_changes; /* against tally.lock, a line each, like "php: 8.4.1 NTS, was 8.3.9 NTS" */
	const char *environment_advice; /* how to go on after such a change */
	bool is_accepted; /* the run has written its numbers into the benchmarks */
	bool omits_patch; /* for its length */
	bool is_strict; /* new and faster cases fail too */
	bool is_shard; /* of several: GitHub's summary and annotations are left to "tally compare" */
	bool shows_table;
};

enum tone report_tone(enum status status);

/* Whether the case is a reason for a failed verdict. */
bool report_fails(const struct report *report, const struct bench_case *bench_case);

bool report_passes(const struct report *report);

/* Adds the IDs that have expected numbers but no data set. */
void report_stale(const struct report *report, struct strings *ids);

/* Adds the command that counts this one case. */
void report_add_rerun(struct buffer *out, const struct report *report, const struct bench_case *bench_case);

#endif
