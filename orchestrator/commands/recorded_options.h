/* What the history keeps of how a command was called: no secret. */
#ifndef COMMANDS_RECORDED_OPTIONS_H
#define COMMANDS_RECORDED_OPTIONS_H

#include "commands/project.h"

/* With ${NAME} for the values of passed variables. An empty list is NULL. The caller drops the results. */
json_t *recorded_text(const struct project *project, const char *text);
json_t *recorded_texts(const struct project *project, const struct strings *texts);

/* The caller frees it. */
char *recorded_command_line(const struct project *project);

/* The options that were given, by their names, less those that only say where things go. The caller drops it. */
json_t *recorded_settings(const struct project *project);

#endif
