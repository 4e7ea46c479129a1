#include "process/input.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "process/loop.h"

enum {
	LONGEST_LINE = 64 << 10
};

static const char *find_line_break(const struct input *input)
{
	return memchr(buffer_text(&input->unread), '\n', input->unread.length);
}

/* Returns false at the end. Unlike read(), poll() does not start again after a signal. */
static bool read_more(struct input *input, struct error *error)
{
	char piece[4096];
	if (!loop_may_go_on(error) || poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, -1) < 0)
		return loop_may_go_on(error);
	ssize_t length = read(STDIN_FILENO, piece, sizeof piece);
	if (length > 0)
		buffer_append(&input->unread, piece, (size_t)length);
	return length > 0 || (length < 0 && (errno == EINTR || errno == EAGAIN));
}

char *input_read_line(struct input *input, struct error *error)
{
	while (!find_line_break(input) && input->unread.length <= LONGEST_LINE && read_more(input, error))
		continue;
	const char *text = buffer_text(&input->unread);
	const char *end = find_line_break(input);
	size_t length = end ? (size_t)(end - text) : input->unread.length;
	if (length > LONGEST_LINE)
		error_note(error, "A line of the input is longer than the limit of %d KiB.", LONGEST_LINE >> 10);
	if (error->message || !input->unread.length)
		return NULL;
	char *line = xformat("%.*s", (int)(length - (length && text[length - 1] == '\r')), text);
	buffer_drop_front(&input->unread, length + (end != NULL));
	return line;
}
