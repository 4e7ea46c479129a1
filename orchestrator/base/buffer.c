#include "base/buffer.h"

static char *extend(struct buffer *buffer, size_t length)
{
	if (!buffer->bytes || buffer->length + length >= buffer->capacity) {
		size_t needed = buffer->length + length + 1;
		buffer->capacity = needed > 2 * buffer->capacity ? needed : 2 * buffer->capacity;
		buffer->bytes = xrealloc(buffer->bytes, buffer->capacity, 1);
	}
	buffer->length += length;
	buffer->bytes[buffer->length] = '\0';
	return buffer->bytes + buffer->length - length;
}

void buffer_append(struct buffer *buffer, const char *bytes, size_t length)
{
	if (length)
		memcpy(extend(buffer, length), bytes, length);
}

void buffer_add(struct buffer *buffer, const char *text)
{
	buffer_append(buffer, text, strlen(text));
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = xvformat(format, arguments);
	va_end(arguments);
	buffer_add(buffer, text);
	free(text);
}

void buffer_repeat(struct buffer *buffer, char byte, size_t count)
{
	memset(extend(buffer, count), byte, count);
}

void buffer_drop_front(struct buffer *buffer, size_t length)
{
	if (!length)
		return;
	buffer->length -= length;
	memmove(buffer->bytes, buffer->bytes + length, buffer->length + 1);
}

void buffer_truncate(struct buffer *buffer, size_t length)
{
	if (length < buffer->length) {
		buffer->length = length;
		buffer->bytes[length] = '\0';
	}
}

const char *buffer_text(const struct buffer *buffer)
{
	return buffer->bytes ? buffer->bytes : "";
}

char *buffer_detach(struct buffer *buffer)
{
	char *text = buffer->bytes ? buffer->bytes : xstrdup("");
	*buffer = (struct buffer){0};
	return text;
}

void buffer_release(struct buffer *buffer)
{
	free(buffer->bytes);
	*buffer = (struct buffer){0};
}
