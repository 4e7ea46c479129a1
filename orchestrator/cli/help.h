#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "base/buffer.h"
#include "cli/options.h"

#define TALLY_VERSION "0.1.0"

/* The help of one command, or with COMMAND_COUNT of the program. */
void help_write(struct buffer *out, enum command command);

#endif
