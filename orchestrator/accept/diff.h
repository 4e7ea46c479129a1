/* The hunks of a unified diff. */
#ifndef ACCEPT_DIFF_H
#define ACCEPT_DIFF_H

#include "base/buffer.h"

/* Takes time linear in the texts' size, and so does not always find the shortest diff. */
void diff_append(struct buffer *out, const struct buffer *before, const struct buffer *after);

#endif
