/* What "tally watch" tells after a save. */
#ifndef REPORT_RECOUNT_H
#define REPORT_RECOUNT_H

#include "model/suite.h"
#include "report/terminal.h"

struct recount_row {
	const struct bench_case *bench_case; /* borrowed */
	struct metrics previous;
};

/* All zero is an empty one. */
struct recount {
	bool is_first;
	struct strings changed; /* paths, as they are shown */
	struct strings notes; /* a sentence each */
	char *problem; /* why no case has numbers now; the rest is then zero */
	struct {
		struct recount_row *items;
		size_t count;
	} rows;
	struct strings removed; /* IDs */
	size_t counted;
	size_t total;
	size_t totals[STATUS_COUNT];
	double seconds;
};

void recount_render(const struct terminal *terminal, struct buffer *out, const struct recount *recount);

/* Adds a sentence on the function that explains most of the growth in instructions, if one does. */
void recount_add_growth(
	struct document *document, const char *id, const struct call_profile *older, const struct call_profile *newer);

/* One line. */
void recount_render_json(struct buffer *out, const struct recount *recount);

void recount_release(struct recount *recount);

#endif
