#include "watch/events.h"

#include <sys/param.h>

#include "process/loop.h"

/* The user's editor needs inotify's watches too. */
enum {
	MOST_LISTENERS = 4096
};

/* A save is a burst of events. It has ended after so long without one, and is waited for no longer than that. */
static const double QUIET_SECONDS = 0.001;
static const double LONGEST_BURST_SECONDS = 0.25;

/* An editor that has moved or emptied a file is about to write it. */
static const double REWRITE_SECONDS = 0.1;

/* Some changes raise no event: on a network drive, past inotify's limits, or of a link further up the path. */
static const double POLL_SECONDS = 1;
static const double POLL_SHARE_OF_TIME = 0.01;

struct listener {
	uv_fs_event_t handle;
	struct events *events;
	char *directory;
	bool may_be_deaf; /* its directory may have been replaced */
};

static void hear(uv_fs_event_t *handle, const char *name, int kinds, int status)
{
	struct listener *listener = handle->data;
	listener->events->has_news = true;
	/* libuv gives an event of the directory itself the directory's name. */
	listener->may_be_deaf |= !name || strcmp(name, basename(listener->directory)) == 0;
}

static void listener_free(struct listener *listener)
{
	free(listener->directory);
	loop_drop(&listener->handle);
}

static bool add_listener(struct events *events, const char *directory)
{
	struct listener *listener = xcalloc(1, sizeof *listener);
	uv_fs_event_init(uv_default_loop(), &listener->handle);
	listener->handle.data = listener;
	listener->events = events;
	listener->directory = xstrdup(directory);
	if (uv_fs_event_start(&listener->handle, hear, directory, 0)) {
		listener_free(listener);
		return false;
	}
	APPEND(events->listeners, listener);
	return true;
}

bool events_listen(struct events *events, const struct inputs *inputs)
{
	json_t *wanted = json_object();
	for (size_t i = 0; i < inputs->all.count; i++) {
		const struct strings *directories = &inputs->all.items[i]->probe.directories;
		for (size_t j = 0; j < directories->count; j++)
			json_object_set_new_nocheck(wanted, directories->items[j], json_true());
	}
	size_t kept = 0;
	for (size_t i = 0; i < events->listeners.count; i++) {
		struct listener *listener = events->listeners.items[i];
		if (!listener->may_be_deaf && json_object_del(wanted, listener->directory) == 0)
			events->listeners.items[kept++] = listener;
		else
			listener_free(listener);
	}
	events->listeners.count = kept;
	bool has_added = false;
	for (void *at = json_object_iter(wanted); at && events->listeners.count < MOST_LISTENERS;
		at = json_object_iter_next(wanted, at))
		has_added |= add_listener(events, json_object_iter_key(at));
	json_decref(wanted);
	return has_added;
}

static bool await_news(struct events *events, double seconds, struct error *error)
{
	uint64_t deadline = loop_deadline_in(seconds);
	while (!events->has_news && uv_hrtime() < deadline && loop_wait(deadline, error))
		continue;
	return loop_may_go_on(error);
}

static bool await_quiet(struct events *events, struct error *error)
{
	uint64_t deadline = loop_deadline_in(LONGEST_BURST_SECONDS);
	while (events->has_news && uv_hrtime() < deadline) {
		events->has_news = false;
		await_news(events, QUIET_SECONDS, error);
	}
	return loop_may_go_on(error);
}

static bool is_half_saved(const struct inputs *inputs)
{
	for (size_t i = 0; i < inputs->all.count; i++)
		if (inputs->all.items[i]->is_changed && inputs->all.items[i]->was_removed)
			return true;
	return false;
}

static bool await_rewrites(struct events *events, struct inputs *inputs, struct error *error)
{
	uint64_t deadline = loop_deadline_in(REWRITE_SECONDS);
	while (is_half_saved(inputs) && uv_hrtime() < deadline && await_news(events, REWRITE_SECONDS, error) &&
		await_quiet(events, error))
		inputs_refresh(inputs);
	return loop_may_go_on(error);
}

/* Any event has all inputs looked at, so none is missed when inotify's queue overflows. */
bool events_await_change(struct events *events, struct inputs *inputs, struct error *error)
{
	while (await_quiet(events, error)) {
		uint64_t start = uv_hrtime();
		if (inputs_refresh(inputs))
			return await_rewrites(events, inputs, error);
		double seconds = (double)(uv_hrtime() - start) / 1e9;
		/* What happened in a directory before it had a listener needs another look. */
		if (!events_listen(events, inputs))
			await_news(events, MAX(POLL_SECONDS, seconds / POLL_SHARE_OF_TIME), error);
	}
	return false;
}

void events_release(struct events *events)
{
	for (size_t i = 0; i < events->listeners.count; i++)
		listener_free(events->listeners.items[i]);
	free(events->listeners.items);
	*events = (struct events){0};
}
