/* The start and the end of what a process printed. All zero is an empty one. */
#ifndef PROCESS_CAPTURE_H
#define PROCESS_CAPTURE_H

#include "base/buffer.h"

struct capture {
	struct buffer head;
	struct buffer tail;
	size_t total;
};

void capture_append(struct capture *capture, const char *bytes, size_t length);

/* A few dozen lines at most, escaped, for the caller to free. NULL if nothing was printed. */
char *capture_text(const struct capture *capture);
void capture_release(struct capture *capture);

#endif
