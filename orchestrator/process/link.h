/* Our ends of the two descriptors that every child gets: a channel, and a pipe for what it prints. */
#ifndef PROCESS_LINK_H
#define PROCESS_LINK_H

#include <jansson.h>
#include <uv.h>

#include "base/error.h"
#include "process/capture.h"

enum {
	LINK_CHANNEL,
	LINK_OUTPUT,
	LINK_ENDS
};

enum {
	LINK_MOST_UNREAD = 256 << 20
};

/* All zero is a closed link. An open one must not move. */
struct link {
	uv_pipe_t *ends[LINK_ENDS];
	struct buffer received;
	size_t taken; /* of `received` */
	size_t searched; /* likewise: there is no line break from `taken` to here */
	size_t most_unread; /* its owner may lower this */
	bool overflowed; /* the child sent more than that, and the rest is lost */
	bool garbled; /* for that reason, or since it sent something that is no message */
	struct capture output;
};

/* The child's ends are the caller's to close. Close the link whether or not this fails. */
bool link_open(struct link *link, int child_ends[LINK_ENDS], struct error *error);
void link_close(struct link *link);

/* Takes the message. If the child is gone, it is lost: the child's end tells the rest. */
void link_send(struct link *link, json_t *message);

/* Sends one byte with another link's child ends. Returns 0 or an errno. */
int link_send_ends(struct link *link, const int child_ends[LINK_ENDS]);

/* The next message that has arrived, for the caller to drop, or NULL. */
json_t *link_receive(struct link *link);

/* Reads what is left after the child has ended. Its own children may keep the ends open, so this does not wait. */
void link_drain(struct link *link);

#endif
