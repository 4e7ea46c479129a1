#include "process/capture.h"

#include <sys/param.h>

#include "base/text.h"

/* For each of the two ends. */
enum {
	KEPT_BYTES = 2000,
	KEPT_LINES = 20
};

static size_t count_lines(const char *bytes, size_t length)
{
	size_t lines = 0;
	for (size_t i = 0; i < length; i++)
		lines += bytes[i] == '\n';
	return lines;
}

void capture_append(struct capture *capture, const char *bytes, size_t length)
{
	struct buffer *head = &capture->head;
	struct buffer *tail = &capture->tail;
	capture->total += length;
	size_t lines = count_lines(head->bytes, head->length);
	for (; length && head->length < KEPT_BYTES && lines < KEPT_LINES; length--) {
		lines += *bytes == '\n';
		buffer_append(head, bytes++, 1);
	}
	size_t kept = MIN(length, KEPT_BYTES);
	buffer_append(tail, bytes + length - kept, kept);
	size_t start = tail->length - MIN(tail->length, KEPT_BYTES);
	for (lines = count_lines(buffer_text(tail) + start, tail->length - start); lines > KEPT_LINES; start++)
		lines -= tail->bytes[start] == '\n';
	buffer_drop_front(tail, start);
}

char *capture_text(const struct capture *capture)
{
	if (!capture->total)
		return NULL;
	struct buffer raw = {0};
	buffer_append(&raw, capture->head.bytes, capture->head.length);
	size_t missing = capture->total - capture->head.length - capture->tail.length;
	if (missing)
		buffer_printf(&raw, "%s[%zu bytes left out]\n", raw.bytes[raw.length - 1] == '\n' ? "" : "\n", missing);
	buffer_append(&raw, capture->tail.bytes, capture->tail.length);
	struct buffer text = {0};
	text_escape(&text, raw.bytes, raw.length, TEXT_LINES);
	buffer_release(&raw);
	return buffer_detach(&text);
}

void capture_release(struct capture *capture)
{
	buffer_release(&capture->head);
	buffer_release(&capture->tail);
	capture->total = 0;
}
