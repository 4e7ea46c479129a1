#include "channel.h"

#include "protocol.h"
#include "zend_smart_str.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

/* PHP's own versions of these know fewer formats, and may allocate. */
#undef snprintf
#undef vsnprintf

enum {
	TEXT_LIMIT = 2000,
	ENCODED_SIZE = 3 * TEXT_LIMIT + 1
};

static pid_t owner;
static void (*on_loss)(void);

void channel_on_loss(void (*handler)(void))
{
	on_loss = handler;
}

void channel_claim(void)
{
	owner = getpid();
	for (int fd = PROTOCOL_CHANNEL_FD; fd < PROTOCOL_FD_COUNT; fd++)
		fcntl(fd, F_SETFD, FD_CLOEXEC);
}

bool channel_is_claimed(void)
{
	return owner;
}

bool channel_is_inherited(void)
{
	return owner && owner != getpid();
}

void channel_send(const char *bytes, size_t length)
{
	while (length && owner == getpid()) {
		ssize_t sent = send(PROTOCOL_CHANNEL_FD, bytes, length, MSG_NOSIGNAL);
		if (sent < 0 && errno == EINTR)
			continue;
		if (sent < 0 && on_loss)
			on_loss();
		if (sent < 0)
			_exit(1);
		bytes += sent;
		length -= (size_t)sent;
	}
}

void channel_send_message(const char *type, const char *format, ...)
{
	char line[2 * ENCODED_SIZE + 200];
	int length = snprintf(line, sizeof line, "{\"version\":%d,\"type\":\"%s\",", PROTOCOL_VERSION, type);
	va_list arguments;
	va_start(arguments, format);
	length += vsnprintf(line + length, sizeof line - (size_t)length, format, arguments);
	va_end(arguments);
	length += snprintf(line + length, sizeof line - (size_t)length, "}\n");
	channel_send(line, (size_t)length);
}

zend_string *channel_receive(void)
{
	/* The orchestrator sends one line and then waits, so nothing is read past its end. */
	static char piece[65536];
	smart_str line = {0};
	for (;;) {
		ssize_t length = read(PROTOCOL_CHANNEL_FD, piece, sizeof piece);
		if (length < 0 && errno == EINTR)
			continue;
		if (length <= 0) {
			smart_str_free(&line);
			return NULL;
		}
		smart_str_appendl(&line, piece, (size_t)length);
		if (piece[length - 1] == '\n')
			return smart_str_extract(&line);
	}
}

/* Like rawurlencode(), which would need the heap that may just have run out. */
static const char *encode(char *encoded, const zend_string *text)
{
	size_t length = text ? MIN(ZSTR_LEN(text), TEXT_LIMIT) : 0;
	encoded[0] = '\0';
	for (size_t i = 0; i < length; i++)
		(void)snprintf(encoded + 3 * i, 4, "%%%02X", (unsigned char)ZSTR_VAL(text)[i]);
	return encoded;
}

void channel_report_error(int type, zend_string *file, uint32_t line, zend_string *message)
{
	char encoded_message[ENCODED_SIZE];
	char encoded_file[ENCODED_SIZE];
	if (type & E_FATAL_ERRORS)
		channel_send_message("fatal", "\"message\":\"%s\",\"file\":\"%s\",\"line\":%u",
			encode(encoded_message, message), encode(encoded_file, file), line);
}
