/* What the views of the history say alike. */
#ifndef REPORT_HISTORY_WORDS_H
#define REPORT_HISTORY_WORDS_H

#include "base/buffer.h"
#include "history/course.h"
#include "model/metrics.h"

/* One value of one instrument. */
struct quantity {
	enum instrument instrument;
	bool is_always_shown; /* also where only the first of each instrument is */
	size_t value;
	const char *key; /* for --metric and JSON */
	const char *title;
};

enum {
	QUANTITY_COUNT = 8
};

extern const struct quantity quantities[QUANTITY_COUNT];

bool quantity_is_time(const struct quantity *quantity);
bool quantity_is_rate(const struct quantity *quantity);
bool quantity_is_exact(const struct quantity *quantity);

/* In the unit that suits `reference`. */
struct number_text quantity_text(const struct quantity *quantity, double amount, double reference);

/* Like "+20.1 %", or from 0 like "+832B". */
struct number_text quantity_change_text(const struct quantity *quantity, double from, double change);

/* A whole number where it is one. */
json_t *quantity_json(const struct quantity *quantity, double amount);

/* The short commit, with a + for changes on top of it. Without a commit it is the run's number, like #12. */
struct number_text run_place_text(const struct run_facts *run);

/* In local time, to the minute. */
struct number_text run_start_text(const struct run_facts *run);

/* Adds it, escaped, and cut to that many columns. */
void history_add_short(struct buffer *out, const char *text, size_t columns);

/* Adds the options that would pass over the differences, each after a space. */
void history_add_mixes(struct buffer *out, unsigned differences);

/* Adds a sentence for each kind of result that the timeline leaves out. */
void timeline_add_notes(const struct timeline *timeline, const struct arguments *arguments, struct strings *notes);

#endif
