/* The CI configuration that "tally init" writes. */
#ifndef COMMANDS_WORKFLOW_H
#define COMMANDS_WORKFLOW_H

#include "base/buffer.h"
#include "process/installation.h"

/* Where a CI service looks: the root of the git repository, or else the working directory. The caller frees it. */
char *workflow_root(const char *working_directory);

/* Appends a workflow, like "github" or "gitlab-history", for the project in `directory`, which is relative to that
 * root. */
bool workflow_write(struct buffer *out, const struct installation *installation, const char *workflow,
	const char *directory, struct error *error);

#endif
