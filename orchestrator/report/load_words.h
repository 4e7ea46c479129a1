/* A load test's figures and caveats in words, which the text, the JSON and the page share. */
#ifndef REPORT_LOAD_WORDS_H
#define REPORT_LOAD_WORDS_H

#include "compare/load_change.h"
#include "compare/load_limits.h"
#include "model/metrics.h"
#include "report/document.h"

#define LOAD_UNKNOWN "-"

extern const char *const load_figure_titles[FIGURE_COUNT];

/* Like "12,345". */
struct number_text load_count_text(uint64_t count);

/* Like "39.6" or "12,345". */
struct number_text load_rate_text(double rate);

/* LOAD_UNKNOWN for NAN. */
struct number_text load_time_text(double seconds);

const char *load_percentile_title(enum percentile percentile);

/* With "~" before a rough one. */
struct number_text load_percentile_text(const struct load_phase *phase, enum percentile percentile);

/* With "≥" before a rate that is a lower bound. */
struct number_text load_figure_text(const struct load_route *route, enum load_figure figure);

/* Why the level does not stand for the server, or "". */
const char *load_level_remark(const struct load_route *route, const struct load_phase *level);

/* How the service time came about, or NULL if it is unknown. The caller frees it. */
char *load_service_sentence(const struct load_route *route);

/* What the sweep found, in sentences, or NULL if there was none. The caller frees it. */
char *load_peak_sentence(const struct load_run *run, const struct load_route *route);

/* Each adds sentences: on what weakens the steady phase, on what failed, and on the limits that are met or not. */
void load_add_doubts(const struct load_route *route, struct strings *sentences);
void load_add_failures(const struct load_route *route, struct strings *sentences);
void load_add_limits(
	const struct load_route *route, const struct load_limits *limits, bool that_are_met, struct strings *sentences);

/* What the marks "≥" and "~" mean, if the run's figures have them. */
void load_add_legend(const struct load_run *run, bool shows_all_percentiles, struct strings *sentences);

#endif
