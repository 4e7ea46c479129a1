/* Waits for a change of the inputs. Their directories are watched, since editors replace the files themselves. */
#ifndef WATCH_EVENTS_H
#define WATCH_EVENTS_H

#include "base/error.h"
#include "watch/inputs.h"

/* All zero watches nothing. It must not move. */
struct events {
	struct {
		struct listener **items;
		size_t count;
	} listeners;
	bool has_news; /* an event has come since this was last cleared */
};

/* Returns once an input is marked as changed, and the save seems complete. Fails if it is interrupted. */
bool events_await_change(struct events *events, struct inputs *inputs, struct error *error);

/* Listens to the directories of the inputs, and no others. Returns whether one is new. */
bool events_listen(struct events *events, const struct inputs *inputs);

void events_release(struct events *events);

#endif
