/* What "tally machine" found out about a host. Nothing in it names a host, a user, an address or a path. */
#ifndef MODEL_RATING_H
#define MODEL_RATING_H

#include "model/load.h"

/* In the order in which they run. */
enum rating_part {
	RATING_HARDWARE,
	RATING_CPU,
	RATING_DISK,
	RATING_NETWORK,
	RATING_PHP,
	RATING_DATABASE,
	RATING_LOAD,
	RATING_PART_COUNT
};

enum rating_status {
	RATING_SKIPPED,
	RATING_MEASURED,
	RATING_UNAVAILABLE, /* it was asked for, but the host lacks something */
	RATING_FAILED,
	RATING_STATUS_COUNT
};

enum figure_unit {
	UNIT_EVENTS,
	UNIT_BYTES,
	UNIT_OPERATIONS,
	UNIT_BITS,
	UNIT_NANOSECONDS, /* the only one that is no rate, so the only one of which less is better */
	UNIT_COUNT
};

/* A figure is 0 or lies between these, so that the ratio of two that are not 0 is finite. */
#define FIGURE_LEAST 1e-6
#define FIGURE_MOST 1e15

extern const char *const rating_part_names[RATING_PART_COUNT];
extern const char *const rating_status_names[RATING_STATUS_COUNT];
extern const char *const figure_unit_names[UNIT_COUNT];

struct figure {
	char *name; /* unique in its stage, together with the unit */
	enum figure_unit unit;
	double value;
};

/* It owns its members. Both objects hold only strings. */
struct rating_stage {
	enum rating_status status;
	char *reason; /* a sentence on why it is not measured, or NULL */
	json_t *settings; /* how it was measured: figures can be compared only if these are equal */
	json_t *facts; /* what was measured */
	struct {
		struct figure *items; /* none unless it is measured */
		size_t count;
	} figures;
};

struct rating {
	int64_t started_at; /* microseconds since 1970 */
	bool is_quick;
	struct rating_stage stages[RATING_PART_COUNT];
	struct load_run load; /* it has no routes unless that stage ran */
};

/* All stages start as skipped. */
void rating_init(struct rating *rating);
void rating_release(struct rating *rating);

/* Sets a member of a stage's settings or facts. The text may hold any bytes. */
void rating_note(json_t *object, const char *key, const char *format, ...) PRINTF_LIKE(3);

bool figure_value_is_valid(double value);

/* Takes the name. */
void rating_stage_add(struct rating_stage *stage, char *name, enum figure_unit unit, double value);

/* NULL if it has no figure of that name and unit. */
const struct figure *rating_stage_find(const struct rating_stage *stage, const char *name, enum figure_unit unit);

/* Drops its figures. The first reason is kept. Always false. */
bool rating_stage_give_up(struct rating_stage *stage, enum rating_status status, const char *format, ...)
	PRINTF_LIKE(3);

/* Whether it was asked for and is not measured. */
bool rating_stage_is_missing(const struct rating_stage *stage);
bool rating_is_complete(const struct rating *rating);

#endif
