/* What "tally history" shows. */
#ifndef REPORT_HISTORY_REPORT_H
#define REPORT_HISTORY_REPORT_H

#include "report/compose.h"
#include "report/history_words.h"

/* It owns nothing. */
struct history_report {
	const struct timeline *timeline;
	const struct strings *notes;
	const char *metric; /* the only one to show, or NULL */
	bool shows_every_metric; /* else the first that each instrument has */
	size_t most_runs;
};

struct composer composer_of_history(const struct history_report *report);
void history_render_json(struct buffer *out, const struct history_report *report);

#endif
