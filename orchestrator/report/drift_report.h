/* What "tally history --drift" found. */
#ifndef REPORT_DRIFT_REPORT_H
#define REPORT_DRIFT_REPORT_H

#include "history/drift.h"
#include "report/compose.h"
#include "report/findings.h"
#include "report/history_words.h"

/* One quantity of one case. It owns the course, which the drift's points are of, and the drift. */
struct drifted {
	const struct bench_case *bench_case;
	const struct track *track;
	const struct quantity *quantity;
	struct course course;
	struct drift drift;
};

/* A case whose earlier results are kept apart, so that a drift among them or across the break goes unseen. */
struct restart {
	const struct bench_case *bench_case;
	enum instrument instrument;
	const struct run_facts *first; /* of the results that are compared */
	unsigned differences; /* from the result before that */
};

struct drift_report {
	const struct timeline *timeline;
	struct {
		struct drifted *items; /* those of a case follow each other */
		size_t count;
	} found;
	struct {
		struct restart *items;
		size_t count;
	} restarts;
	size_t checked; /* cases */
	size_t outdated; /* those of them that were checked by a result from before the last station */
	size_t compared_stations;
	struct strings unchecked; /* the IDs of those with too few results */
	struct strings notes;
};

struct composer composer_of_drift(const struct drift_report *report);
struct findings drift_findings(const struct drift_report *report);
void drift_render_json(struct buffer *out, const struct drift_report *report);
void drift_report_release(struct drift_report *report);

#endif
