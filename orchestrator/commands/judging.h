/* Judges the selected cases as their counts come in, and shows how far that is. */
#ifndef COMMANDS_JUDGING_H
#define COMMANDS_JUDGING_H

#include "commands/project.h"
#include "report/progress.h"

struct judging {
	struct project *project;
	struct progress progress;
	bool shows_progress;
};

/* Whether no document for programs goes there. */
bool judging_owns_stdout(const struct project *project);

/* `where` goes into the opening line, like " at main and today", or is "". Call judging_end() in any case. */
bool judging_begin(struct judging *judging, struct project *project, const struct counter *counter, const char *where,
	struct error *error);

/* For a counter's listener, with the judging as its context. */
bool judging_take_case(struct bench_case *bench_case, void *context, struct error *error);
bool judging_show_status(const struct counter_progress *progress, void *context, struct error *error);

void judging_end(struct judging *judging);

#endif
