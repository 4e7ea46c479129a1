#include "reactor.h"

#include <errno.h>
#include <stdbool.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/memory.h"
#include "channel.h"

#define NANOSECONDS UINT64_C(1000000000)

struct socket_watch {
	uv_poll_t poll;
	struct reactor *reactor;
	int socket;
	int polled; /* UV_READABLE and UV_WRITABLE */
	bool is_wanted;
	bool is_connection; /* libcurl says when it closes it */
};

static void act(struct reactor *reactor, curl_socket_t socket, int events)
{
	int count;
	curl_multi_socket_action(reactor->multi, socket, events, &count);
	for (const CURLMsg *message; (message = curl_multi_info_read(reactor->multi, &count));) {
		CURL *transfer = message->easy_handle;
		CURLcode code = message->data.result;
		char *owner = NULL;
		curl_easy_getinfo(transfer, CURLINFO_PRIVATE, &owner);
		curl_multi_remove_handle(reactor->multi, transfer);
		reactor->on_done(owner, code);
	}
}

static void on_socket(uv_poll_t *poll, int status, int events)
{
	struct socket_watch *watch = poll->data;
	struct reactor *reactor = watch->reactor;
	/* After an error libuv has stopped polling. libcurl finds the cause by reading or writing. */
	if (status < 0)
		events = watch->polled;
	if (status < 0 || !watch->is_wanted) {
		uv_poll_stop(poll);
		watch->polled = 0;
	}
	if (!watch->is_wanted)
		return;
	act(reactor, watch->socket,
		(events & UV_READABLE ? CURL_CSELECT_IN : 0) | (events & UV_WRITABLE ? CURL_CSELECT_OUT : 0));
	reactor->on_turn(reactor->context);
}

static struct socket_watch *watch_of(struct reactor *reactor, int socket)
{
	if ((size_t)socket >= reactor->watch_count) {
		reactor->watches = xrealloc(reactor->watches, (size_t)socket + 1, sizeof(struct socket_watch *));
		while (reactor->watch_count <= (size_t)socket)
			reactor->watches[reactor->watch_count++] = NULL;
	}
	if (!reactor->watches[socket]) {
		struct socket_watch *watch = reactor->watches[socket] = xcalloc(1, sizeof *watch);
		*watch = (struct socket_watch){.poll.data = watch, .reactor = reactor, .socket = socket};
		int status = uv_poll_init_socket(&reactor->loop, &watch->poll, socket);
		if (status)
			channel_give_up(uv_strerror(status));
	}
	return reactor->watches[socket];
}

static void free_watch(uv_handle_t *handle)
{
	free(handle->data);
}

static void drop_watch(struct reactor *reactor, int socket)
{
	if ((size_t)socket < reactor->watch_count && reactor->watches[socket]) {
		uv_close((uv_handle_t *)&reactor->watches[socket]->poll, free_watch);
		reactor->watches[socket] = NULL;
	}
}

/* libcurl lets go of a connection between two requests. Polling on regardless saves two system calls for each. */
static int follow_socket(CURL *transfer, curl_socket_t socket, int what, void *context, void *unused)
{
	struct reactor *reactor = context;
	if (what == CURL_POLL_REMOVE) {
		struct socket_watch *watch = (size_t)socket < reactor->watch_count ? reactor->watches[socket] : NULL;
		if (watch && watch->is_connection)
			watch->is_wanted = false;
		else
			drop_watch(reactor, socket);
		return 0;
	}
	struct socket_watch *watch = watch_of(reactor, socket);
	int events = (what & CURL_POLL_IN ? UV_READABLE : 0) | (what & CURL_POLL_OUT ? UV_WRITABLE : 0);
	watch->is_wanted = true;
	if (events != watch->polled)
		uv_poll_start(&watch->poll, watch->polled = events, on_socket);
	return 0;
}

static int note_connection(void *context, curl_socket_t socket, curlsocktype purpose)
{
	struct reactor_client *client = context;
	client->socket = socket;
	watch_of(client->reactor, socket)->is_connection = true;
	return CURL_SOCKOPT_OK;
}

static int close_connection(void *context, curl_socket_t socket)
{
	struct reactor_client *client = context;
	if (client->socket == socket)
		client->socket = -1;
	drop_watch(client->reactor, socket);
	return close(socket);
}

/* A turn of the loop would otherwise go on to wait, before the caller has seen what was done. */
static void on_curl_timer(uv_timer_t *timer)
{
	struct reactor *reactor = timer->data;
	act(reactor, CURL_SOCKET_TIMEOUT, 0);
	uv_stop(&reactor->loop);
}

static int follow_timer(CURLM *multi, long milliseconds, void *context)
{
	struct reactor *reactor = context;
	return milliseconds < 0 ? uv_timer_stop(&reactor->curl_timer)
				: uv_timer_start(&reactor->curl_timer, on_curl_timer, (uint64_t)milliseconds, 0);
}

static void on_alarm(uv_poll_t *poll, int status, int events)
{
	struct reactor *reactor = poll->data;
	uint64_t expirations;
	if (read(reactor->alarm, &expirations, sizeof expirations) > 0)
		reactor->alarm_at = 0;
}

void reactor_open(struct reactor *reactor)
{
	reactor->alarm = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
	if (reactor->alarm < 0 || uv_loop_init(&reactor->loop) || !(reactor->multi = curl_multi_init()))
		channel_give_up(strerror(errno));
	uv_loop_configure(&reactor->loop, UV_METRICS_IDLE_TIME);
	reactor->curl_timer.data = reactor->alarm_poll.data = reactor;
	uv_timer_init(&reactor->loop, &reactor->curl_timer);
	uv_poll_init(&reactor->loop, &reactor->alarm_poll, reactor->alarm);
	uv_poll_start(&reactor->alarm_poll, UV_READABLE, on_alarm);
	curl_multi_setopt(reactor->multi, CURLMOPT_SOCKETFUNCTION, follow_socket);
	curl_multi_setopt(reactor->multi, CURLMOPT_SOCKETDATA, reactor);
	curl_multi_setopt(reactor->multi, CURLMOPT_TIMERFUNCTION, follow_timer);
	curl_multi_setopt(reactor->multi, CURLMOPT_TIMERDATA, reactor);
	curl_multi_setopt(reactor->multi, CURLMOPT_MAXCONNECTS, 1L);
}

void reactor_close(struct reactor *reactor)
{
	curl_multi_cleanup(reactor->multi);
	for (size_t socket = 0; socket < reactor->watch_count; socket++)
		drop_watch(reactor, (int)socket);
	uv_close((uv_handle_t *)&reactor->curl_timer, NULL);
	uv_close((uv_handle_t *)&reactor->alarm_poll, NULL);
	uv_run(&reactor->loop, UV_RUN_DEFAULT);
	if (uv_loop_close(&reactor->loop))
		channel_give_up("A handle of its event loop was left open.");
	close(reactor->alarm);
	free(reactor->watches);
}

void reactor_adopt(struct reactor_client *client, CURL *transfer)
{
	curl_easy_setopt(transfer, CURLOPT_PRIVATE, client->owner);
	curl_easy_setopt(transfer, CURLOPT_SOCKOPTFUNCTION, note_connection);
	curl_easy_setopt(transfer, CURLOPT_SOCKOPTDATA, client);
	curl_easy_setopt(transfer, CURLOPT_CLOSESOCKETFUNCTION, close_connection);
	curl_easy_setopt(transfer, CURLOPT_CLOSESOCKETDATA, client);
}

void reactor_start(struct reactor *reactor, CURL *transfer)
{
	CURLMcode code = curl_multi_add_handle(reactor->multi, transfer);
	if (code)
		channel_give_up(curl_multi_strerror(code));
	act(reactor, CURL_SOCKET_TIMEOUT, 0);
}

void reactor_cancel(struct reactor *reactor, CURL *transfer)
{
	curl_multi_remove_handle(reactor->multi, transfer);
}

void reactor_turn(struct reactor *reactor, uint64_t deadline)
{
	bool may_wait = deadline > uv_hrtime();
	if (may_wait && deadline != reactor->alarm_at) {
		struct itimerspec alarm = {
			.it_value = {(time_t)(deadline / NANOSECONDS), (long)(deadline % NANOSECONDS)}};
		timerfd_settime(reactor->alarm, TFD_TIMER_ABSTIME, &alarm, NULL);
		reactor->alarm_at = deadline;
	}
	uv_run(&reactor->loop, may_wait ? UV_RUN_ONCE : UV_RUN_NOWAIT);
}

uint64_t reactor_idle_time(struct reactor *reactor)
{
	return uv_metrics_idle_time(&reactor->loop);
}
