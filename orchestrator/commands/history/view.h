/* What "tally history" has in common with its --drift. */
#ifndef COMMANDS_HISTORY_VIEW_H
#define COMMANDS_HISTORY_VIEW_H

#include "commands/commands.h"
#include "history/timeline.h"
#include "report/compose.h"

bool history_wants_json(const struct arguments *arguments);

/* Adds the report as text or Markdown, as --format asks. */
void history_lay_out(struct buffer *out, const struct arguments *arguments, struct composer composer);

/* The project's selection has the filters. */
enum exit_code history_drift(struct project *project, const char *directory, struct error *error);

#endif
