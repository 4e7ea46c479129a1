/* The options that narrow a command of the history to some of the runs. */
#ifndef HISTORY_RUN_CHOICE_H
#define HISTORY_RUN_CHOICE_H

#include "base/buffer.h"
#include "cli/options.h"
#include "history/store.h"

/* Whether it has one --tag, and is of --on and --instrument. */
bool run_is_selected(const struct run_facts *run, const struct arguments *arguments);
const char *run_environment_name(const struct run_facts *run);

/* The runs that --tag, --branch, --on and --instrument leave. They are borrowed: free only the items. */
struct runs runs_choose(const struct runs *runs, const struct arguments *arguments);

/* Writes a start like 2026-03-01T12:00:00Z. */
void start_add_text(struct buffer *out, int64_t started_at);

#endif
