/* The comparison of two load tests in words. */
#ifndef REPORT_LOAD_CHANGE_WORDS_H
#define REPORT_LOAD_CHANGE_WORDS_H

#include "compare/load_change.h"
#include "model/metrics.h"

struct reading_entry {
	const char *key; /* in JSON */
	const char *words;
	const char *meaning; /* NULL if the words say it all */
};

extern const struct reading_entry reading_table[READING_COUNT];

/* Like "+12.5 %". */
struct number_text load_change_text(const struct load_change *change);

/* The routes that are new or gone, and how far the comparison can be trusted. */
void load_add_comparison_notes(const struct load_run *now, const struct load_run *before, struct strings *sentences);

#endif
