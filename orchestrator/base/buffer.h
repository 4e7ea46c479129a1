/* Bytes that grow. All zero is an empty buffer. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/memory.h"

struct buffer {
	char *bytes; /* followed by a NUL; NULL until something is added */
	size_t length;
	size_t capacity;
};

void buffer_append(struct buffer *buffer, const char *bytes, size_t length);
void buffer_add(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_repeat(struct buffer *buffer, char byte, size_t count);
void buffer_drop_front(struct buffer *buffer, size_t length);
void buffer_truncate(struct buffer *buffer, size_t length);

/* Never NULL. Valid until the buffer changes. */
const char *buffer_text(const struct buffer *buffer);

/* Hands the text to the caller, and leaves the buffer empty. */
char *buffer_detach(struct buffer *buffer);
void buffer_release(struct buffer *buffer);

#endif
