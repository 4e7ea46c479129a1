/* The three numbers of a case, and how people write them. */
#ifndef MODEL_METRICS_H
#define MODEL_METRICS_H

#include <stdint.h>

#include "base/error.h"

enum metric {
	METRIC_INSTRUCTIONS,
	METRIC_CYCLES,
	METRIC_MEMORY,
	METRIC_COUNT
};

enum {
	ALL_METRICS = (1 << METRIC_COUNT) - 1
};

/* No number is larger. Up to here a double, and so JSON, holds every integer. */
#define METRIC_LIMIT INT64_C(9000000000000000)

extern const char *const metric_names[METRIC_COUNT];

/* All zero holds no number. */
struct metrics {
	unsigned present; /* a bit for each metric */
	int64_t of[METRIC_COUNT];
};

static inline bool metrics_have(const struct metrics *metrics, enum metric metric)
{
	return metrics->present & 1U << metric;
}

static inline void metrics_set(struct metrics *metrics, enum metric metric, int64_t value)
{
	metrics->present |= 1U << metric;
	metrics->of[metric] = value;
}

struct number_text {
	char text[32];
};

/* An amount of 0 or more, with up to three decimals. printf()'s own %f would be most of a long report's time. */
struct number_text number_format(const char *prefix, double amount, int decimals, const char *suffix);

/* With four significant digits and a unit, like 59.00K or 10.53KiB. */
struct number_text metric_format(enum metric metric, int64_t value);

/* In the unit of `reference`, so that two numbers can be read side by side. */
struct number_text metric_format_like(enum metric metric, int64_t value, int64_t reference);

/* Also reads 59k, 59 K, 59000 and 59_000. For an ambiguous spelling the error shows the clean one. */
bool metric_parse(enum metric metric, const char *text, int64_t *value, struct error *error);

/* The value as it reads back after it was written. */
int64_t metric_round(enum metric metric, int64_t value);

#endif
