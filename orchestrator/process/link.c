#include "process/link.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "process/loop.h"
#include "process/message.h"

enum {
	DRAIN_READS = 64
};

static char piece[65536];

static void lend_piece(uv_handle_t *handle, size_t suggested, uv_buf_t *lent)
{
	*lent = uv_buf_init(piece, sizeof piece);
}

static void keep_piece(struct link *link, const uv_pipe_t *end, size_t length)
{
	if (end == link->ends[LINK_OUTPUT])
		capture_append(&link->output, piece, length);
	else if (link->overflowed || link->received.length - link->taken + length > link->most_unread)
		link->garbled = link->overflowed = true;
	else
		buffer_append(&link->received, piece, length);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *lent)
{
	if (length < 0)
		uv_read_stop(stream);
	else
		keep_piece(stream->data, (uv_pipe_t *)stream, (size_t)length);
}

static void adopt_end(struct link *link, int which, int fd)
{
	uv_pipe_t *end = link->ends[which] = xcalloc(1, sizeof *end);
	uv_pipe_init(uv_default_loop(), end, 0);
	end->data = link;
	uv_pipe_open(end, fd);
	uv_read_start((uv_stream_t *)end, lend_piece, on_read);
}

bool link_open(struct link *link, int child_ends[LINK_ENDS], struct error *error)
{
	int channel[2];
	int output[2];
	*link = (struct link){.most_unread = LINK_MOST_UNREAD};
	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel))
		return error_set(error, "Cannot create a socket: %s.", strerror(errno));
	adopt_end(link, LINK_CHANNEL, channel[0]);
	if (pipe2(output, O_CLOEXEC)) {
		error_note(error, "Cannot create a pipe: %s.", strerror(errno));
		close(channel[1]);
		return false;
	}
	adopt_end(link, LINK_OUTPUT, output[0]);
	child_ends[LINK_CHANNEL] = channel[1];
	child_ends[LINK_OUTPUT] = output[1];
	return true;
}

void link_close(struct link *link)
{
	loop_drop(link->ends[LINK_CHANNEL]);
	loop_drop(link->ends[LINK_OUTPUT]);
	buffer_release(&link->received);
	capture_release(&link->output);
	*link = (struct link){0};
}

static void free_write(uv_write_t *request, int status)
{
	free(request->data);
	free(request);
}

void link_send(struct link *link, json_t *message)
{
	uv_write_t *request = xcalloc(1, sizeof *request);
	char *line = request->data = json_dumps(message, JSON_COMPACT);
	json_decref(message);
	size_t length = strlen(line);
	line[length] = '\n';
	uv_buf_t bytes = uv_buf_init(line, (unsigned)length + 1);
	if (uv_write(request, (uv_stream_t *)link->ends[LINK_CHANNEL], &bytes, 1, free_write))
		free_write(request, 0);
}

static int fd_of(const struct link *link, int which)
{
	int fd = -1;
	uv_fileno((const uv_handle_t *)link->ends[which], &fd);
	return fd;
}

int link_send_ends(struct link *link, const int child_ends[LINK_ENDS])
{
	union {
		char room[CMSG_SPACE(LINK_ENDS * sizeof(int))];
		struct cmsghdr header;
	} control = {{0}};
	control.header.cmsg_len = CMSG_LEN(LINK_ENDS * sizeof(int));
	control.header.cmsg_level = SOL_SOCKET;
	control.header.cmsg_type = SCM_RIGHTS;
	memcpy(CMSG_DATA(&control.header), child_ends, LINK_ENDS * sizeof(int));
	struct msghdr message = {
		.msg_iov = &(struct iovec){(char[]){'\n'}, 1},
		.msg_iovlen = 1,
		.msg_control = &control,
		.msg_controllen = sizeof control,
	};
	return TEMP_FAILURE_RETRY(sendmsg(fd_of(link, LINK_CHANNEL), &message, MSG_NOSIGNAL)) == 1 ? 0 : errno;
}

json_t *link_receive(struct link *link)
{
	const char *bytes = buffer_text(&link->received);
	const char *end = memchr(bytes + link->searched, '\n', link->received.length - link->searched);
	if (!end) {
		buffer_drop_front(&link->received, link->taken);
		link->taken = 0;
		link->searched = link->received.length;
		return NULL;
	}
	json_t *message = message_parse(bytes + link->taken, (size_t)(end - bytes) - link->taken);
	link->taken = link->searched = (size_t)(end - bytes) + 1;
	link->garbled |= !message;
	return message;
}

void link_drain(struct link *link)
{
	for (int which = 0; which < LINK_ENDS; which++) {
		ssize_t length;
		for (int i = 0; i < DRAIN_READS && (length = read(fd_of(link, which), piece, sizeof piece)) > 0; i++)
			keep_piece(link, link->ends[which], (size_t)length);
	}
}
