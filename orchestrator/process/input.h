/* Lines from standard input. */
#ifndef PROCESS_INPUT_H
#define PROCESS_INPUT_H

#include "base/buffer.h"
#include "base/error.h"

/* All zero is one that has read nothing. Release its buffer. */
struct input {
	struct buffer unread;
};

/*
 * Waits for a line, and returns it without its line break, for the caller to free. NULL means the end of the input,
 * unless there is an error: an interrupt, or a line above the limit.
 */
char *input_read_line(struct input *input, struct error *error);

#endif
