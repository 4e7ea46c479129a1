#include "channel.h"

#include <errno.h>
#include <unistd.h>

#include "base/files.h"
#include "process/message.h"
#include "protocol.h"

static struct buffer received;

json_t *channel_receive(void)
{
	size_t searched = 0;
	const char *end;
	while (!(end = memchr(buffer_text(&received) + searched, '\n', received.length - searched))) {
		char piece[65536];
		ssize_t length = TEMP_FAILURE_RETRY(read(PROTOCOL_CHANNEL_FD, piece, sizeof piece));
		if (length <= 0)
			return NULL;
		searched = received.length;
		buffer_append(&received, piece, (size_t)length);
	}
	size_t length = (size_t)(end - received.bytes);
	json_t *message = message_parse(received.bytes, length);
	if (!message)
		channel_give_up("It got something that is no message.");
	buffer_drop_front(&received, length + 1);
	return message;
}

void channel_send(const char *type, json_t *members)
{
	char *text = json_dumps(message_new(type, members), JSON_COMPACT);
	struct buffer line = {0};
	buffer_printf(&line, "%s\n", text);
	if (!descriptor_write(PROTOCOL_CHANNEL_FD, &line))
		channel_give_up("This program is started by \"tally load\". Run that instead.");
	buffer_release(&line);
	free(text);
	json_decref(members);
}

void channel_give_up(const char *cause)
{
	fprintf(stderr, "%s\n", cause);
	_exit(2);
}
