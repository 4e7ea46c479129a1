/* Runs libcurl's transfers on a libuv loop of its own. One thread uses it. */
#ifndef GENERATOR_REACTOR_H
#define GENERATOR_REACTOR_H

#include <curl/curl.h>
#include <uv.h>

struct socket_watch;

/* An open one must not move. */
struct reactor {
	uv_loop_t loop;
	CURLM *multi;
	uv_timer_t curl_timer;
	int alarm; /* a timerfd, since libuv's timers know only milliseconds */
	uv_poll_t alarm_poll;
	uint64_t alarm_at;
	struct socket_watch **watches; /* by descriptor */
	size_t watch_count;
	void (*on_done)(void *owner, CURLcode code); /* the transfer has been removed, and may be started again later */
	void (*on_turn)(void *context); /* after each piece of work; it may start transfers */
	void *context;
};

/* Whom a transfer belongs to. It must outlive the transfer's connections. */
struct reactor_client {
	struct reactor *reactor;
	void *owner; /* what on_done() gets */
	int socket; /* its newest connection, or -1 once that is closed */
};

/* Set the callbacks first. */
void reactor_open(struct reactor *reactor);

/* Clean up the transfers and their connections first. */
void reactor_close(struct reactor *reactor);

/* Once for each transfer. */
void reactor_adopt(struct reactor_client *client, CURL *transfer);

/* Sends the request at once. It may be done before this returns. */
void reactor_start(struct reactor *reactor, CURL *transfer);

void reactor_cancel(struct reactor *reactor, CURL *transfer);

/* Does the work that is ready. If there is none, it waits for some, at most until that moment of uv_hrtime(). */
void reactor_turn(struct reactor *reactor, uint64_t deadline);

/* The nanoseconds that it has waited with nothing to do. */
uint64_t reactor_idle_time(struct reactor *reactor);

#endif
