/* The benchmarks and their cases, with all that is known of each: what every stage works on. */
#ifndef MODEL_SUITE_H
#define MODEL_SUITE_H

#include <jansson.h>

#include "base/strings.h"
#include "model/call_profile.h"
#include "model/explanation.h"
#include "model/expression.h"
#include "model/footprint.h"
#include "model/metrics.h"

/* In the order in which reports name them. */
enum status {
	STATUS_SLOWER,
	STATUS_NOT_MEASURED,
	STATUS_FASTER,
	STATUS_NEW,
	STATUS_SKIPPED, /* it has a reason to be, or a complexity class while instructions are not judged */
	STATUS_UNCHANGED,
	STATUS_COUNT
};

struct status_names {
	const char *key; /* in JSON */
	const char *text; /* for people */
	char mark; /* in the progress bar */
};

extern const struct status_names status_names[STATUS_COUNT];

struct bench_case {
	char *id; /* valid UTF-8 on one line: see TEXT_NAME */
	struct benchmark *benchmark;
	json_t *data_set; /* its name as the PHP layer sent it, or NULL */
	json_t *parameters; /* an object of their values as the PHP layer sent them, each a text; or NULL */
	json_t *values; /* PHPBench's parameters, serialised; NULL if a worker is to call the providers */
	struct metrics expected; /* with a complexity class: the most instructions, once its base is measured */
	char *expected_in; /* with `expected_line`, where reports point to */
	int expected_line;
	double size; /* for a complexity class */

	struct metrics measured;
	int64_t system_calls;
	int waiting_percent; /* of its native call; 0 unless it slept for two milliseconds or more */
	uint64_t native_nanoseconds;
	char *failure; /* why it is not measured */
	char *output; /* what it printed, kept only when it is to be shown */
	struct footprint footprint; /* unknown unless the counter notes footprints */
	struct call_profile *profile; /* NULL unless one was asked for */
	struct call_profile *earlier_profile; /* of the code that it is compared with, or NULL */
	struct explanation *explanation; /* of why it is slower, or NULL */

	bool has_result; /* it was given to verdict_judge() */
	bool is_judged;
	double allowed[METRIC_COUNT];
	enum status status;
};

/* It does not own the cases. */
struct cases {
	struct bench_case **items;
	size_t count;
};

/* How the instructions of a benchmark may grow with the sizes of its cases. */
struct complexity {
	struct expression formula; /* above 0 at each of those sizes */
	bool is_preset;
	size_t plain_policy; /* what its policy would be without the class */
	struct bench_case *base; /* the first of the smallest size */
	struct bench_case *largest;
};

/* One method of one concrete class. */
struct benchmark {
	char *name; /* Class::method */
	char *file; /* of the class */
	char *declared_in; /* the method's file, which `line` is in */
	int line;
	char *checksum; /* of its code; NULL unless discover/checksums.h has asked for it */
	json_t *plan; /* what a worker needs to know of it */
	json_t *pace; /* where its timing departs from the usual, or NULL: see timing/pace.h */
	struct strings groups;
	struct strings assertions; /* PHPBench's, which only timing checks */
	char *skip_reason; /* NULL unless it is not to be run */
	char *params_problem; /* why it cannot take the values of --params, or NULL */
	bool needs_scratch;
	size_t policy; /* an index into the suite's */
	struct complexity *complexity; /* NULL if its cases have expected numbers instead */
	size_t number; /* its place in the suite, by which the suite process knows it too */
	struct cases cases;
	struct strings stale; /* the IDs that have expected numbers but no data set */
};

/* It owns the benchmarks and their cases. All zero is an empty suite. */
struct suite {
	struct {
		struct benchmark **items;
		size_t count;
	} benchmarks;
	struct cases cases;
	struct strings policies; /* their descriptions */
	struct strings notes; /* on what it asks of PHPBench and Tally does not do */
};

void suite_release(struct suite *suite);
void cases_release(struct cases *cases);

/* Drops expected numbers and complexity classes, for cases that are compared with those of a commit. */
void suite_forget_expectations(struct suite *suite);

size_t cases_count_status(const struct cases *cases, enum status status);

/* A case to count in the original's place, which keeps its own result. It borrows all but what the count gives it. */
struct bench_case case_stand_in(const struct bench_case *original);

/* Frees what a count has given the case, and forgets its numbers. */
void case_release_result(struct bench_case *bench_case);

/* Moves what a count has given `from`, in place of what `to` had. */
void case_take_result(struct bench_case *to, struct bench_case *from);

/* Makes the case not measured. The first cause is kept. */
void case_fail(struct bench_case *bench_case, const char *format, ...) PRINTF_LIKE(2);

#endif
