/* What the stages of "tally machine" share while they run. docs/machine.md describes them. */
#ifndef MACHINE_SURVEY_H
#define MACHINE_SURVEY_H

#include "load/url.h"
#include "model/rating.h"
#include "process/child.h"
#include "process/installation.h"
#include "process/workspace.h"
#include "report/progress.h"

/* It borrows all but the URL. */
struct survey_plan {
	bool is_quick;
	double phase; /* the seconds of each timed part; 0 leaves them to the stage */
	const char *disk;
	int64_t disk_size; /* 0 leaves it to the stage */
	struct url network; /* empty if there is none */
	bool is_cloudflare;
	const char *dsn; /* may hold a password; NULL for SQLite */
	const struct transport *transport;
};

struct survey {
	const struct survey_plan *plan;
	const struct installation *installation;
	const struct workspace *workspace;
	struct progress progress;
	const char *stage_name;
	uint64_t stage_began_at;
	double stage_seconds; /* as expected */
	double later_seconds; /* of the stages after it */
};

/*
 * A stage that cannot be measured returns false. It says why in the stage's reason, which is saved, or in the error,
 * which is only shown and so may name hosts, users and paths.
 */
struct survey_stage {
	double (*expected_seconds)(const struct survey_plan *plan);
	bool (*measure)(struct survey *survey, struct rating_stage *stage, struct error *error);
};

extern const struct survey_stage hardware_stage, cpu_stage, disk_stage, network_stage, php_stage, database_stage;

/* The length of a timed part. */
double survey_phase(const struct survey_plan *plan, double standard, double quick);

/* Like "40 s" or "6 min". */
struct number_text survey_duration_text(double seconds);

/* The seconds were a part of `later_seconds`. */
void survey_enter(struct survey *survey, const char *stage_name, double expected_seconds);

/* Says at a terminal what the stage is doing, and how long the rest will take. */
void survey_tell(struct survey *survey, const char *activity);

/* Erases that line. */
void survey_fall_silent(struct survey *survey);

/* child_complete() for a program that should need that many seconds, with the activity on the status line. */
bool survey_run(struct survey *survey, const char *activity, struct recipe *recipe, double seconds,
	struct buffer *output, struct error *error);

#endif
