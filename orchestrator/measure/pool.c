#include "measure/pool.h"

#include <signal.h>
#include <sys/param.h>
#include <unistd.h>

#include "process/loop.h"
#include "process/message.h"

static const double START_SECONDS = 300;

/* How often something that was killed from outside, before any case ran in it, is started anew. */
enum {
	MOST_RETRIES = 2
};

/* A worker has a few lines to say, and they are read only when it has ended. */
enum {
	MOST_FROM_WORKER = 1 << 20
};

enum server_state {
	SERVER_STARTING,
	SERVER_READY,
	SERVER_SPENT
};

struct server {
	struct child child;
	enum server_state state;
	uint64_t start_deadline;
};

static bool is_waiting(const struct worker *worker)
{
	return !worker->server && !worker->ending.happened;
}

static void close_child_ends(struct worker *worker)
{
	for (int i = 0; i < LINK_ENDS; i++) {
		if (worker->child_ends[i] >= 0)
			close(worker->child_ends[i]);
		worker->child_ends[i] = -1;
	}
}

static void end_worker(struct worker *worker, struct ending ending)
{
	worker->ending = ending;
	worker->ended_at = uv_hrtime();
	worker->server = NULL;
	link_drain(&worker->link);
}

/* Takes the reason. */
static void lose_worker(struct worker *worker, char *reason)
{
	if (worker->pid)
		kill(-worker->pid, SIGKILL);
	worker->lost = reason;
	end_worker(worker, (struct ending){.happened = true, .signal = SIGKILL});
}

static void connect_worker(struct worker *worker)
{
	struct error error = {0};
	link_close(&worker->link);
	worker->server = NULL;
	worker->attempts++;
	if (link_open(&worker->link, worker->child_ends, &error)) {
		worker->link.most_unread = MOST_FROM_WORKER;
		link_send(&worker->link, json_incref(worker->request));
	} else {
		worker->lost = error.message;
		worker->ending.happened = true;
	}
}

/* A server answers requests in order, so the pid 0 finds the worker that its next answer is about. */
static struct worker *find_worker(const struct pool *pool, const struct server *server, pid_t pid)
{
	for (size_t i = 0; i < pool->workers.count; i++)
		if (pool->workers.items[i]->server == server && pool->workers.items[i]->pid == pid)
			return pool->workers.items[i];
	return NULL;
}

static void hear_server(struct pool *pool, struct server *server, const json_t *message)
{
	pid_t pid = (pid_t)message_integer(message, "pid");
	struct worker *worker = find_worker(pool, server, message_is(message, "ended") ? pid : 0);
	if (message_is(message, "ready")) {
		server->state = SERVER_READY;
		pool->is_ready = true;
		pool->cannot_fork = json_is_false(json_object_get(message, "forks"));
		pool->killed_starts = 0;
		if (!pool->cannot_fork)
			lifeline_close(&server->child.lifeline);
	} else if (worker && message_is(message, "started") && pid > 1) {
		worker->pid = pid;
		worker->started_at = uv_hrtime();
	} else if (worker && message_is(message, "refused")) {
		lose_worker(
			worker, xformat("Cannot fork a worker: %s.", strerror((int)message_integer(message, "errno"))));
	} else if (worker && message_is(message, "ended")) {
		end_worker(worker,
			(struct ending){
				true, (int)message_integer(message, "code"), (int)message_integer(message, "signal")});
	}
}

static void note_start_failure(struct pool *pool, const struct child *child, const char *what)
{
	if (pool->start_failure)
		return;
	char *output = capture_text(&child->link.output);
	char *explanation = pool->engine && child->handle
		? engine_explain_death(pool->engine, child->handle->pid, &child->ending)
		: NULL;
	char *cap = installation_memory_cap();
	pool->start_failure = xformat("%s%s%s%s%s%s", what, explanation ? " " : "", explanation ? explanation : "", cap,
		output ? " It printed:\n" : "", output ? output : "");
	pool->has_unknown_instruction = child->ending.signal == SIGILL;
	free(cap);
	free(explanation);
	free(output);
}

static bool was_killed(const struct ending *ending)
{
	return ending->signal == SIGKILL || ending->signal == SIGTERM || ending->signal == SIGINT ||
		ending->signal == SIGHUP;
}

static void bury_server(struct pool *pool, struct server *server)
{
	const struct child *child = &server->child;
	char *how = child->ending.happened ? ending_describe(&child->ending)
					   : xstrdup(child->link.garbled ? "is of another version" : "did not answer");
	char *what = xformat("The server %s.", how);
	if (server->state == SERVER_STARTING && !(was_killed(&child->ending) && pool->killed_starts++ < MOST_RETRIES))
		note_start_failure(pool, child, what);
	for (size_t i = 0; i < pool->workers.count; i++) {
		struct worker *worker = pool->workers.items[i];
		if (worker->server == server && worker->pid == child->handle->pid && child->ending.happened)
			end_worker(worker, child->ending);
		else if (worker->server == server && !worker->pid && worker->attempts <= MOST_RETRIES)
			connect_worker(worker);
		else if (worker->server == server)
			lose_worker(worker, xstrdup(what));
	}
	free(what);
	free(how);
	child_stop(&server->child);
	free(server);
}

/* Returns false once the server is gone. */
static bool step_server(struct pool *pool, struct server *server)
{
	for (json_t *message; (message = link_receive(&server->child.link)); json_decref(message))
		hear_server(pool, server, message);
	bool stuck = server->state == SERVER_STARTING && uv_hrtime() >= server->start_deadline;
	if (!server->child.ending.happened && !server->child.link.garbled && !stuck)
		return true;
	bury_server(pool, server);
	return false;
}

static void start_server(struct pool *pool)
{
	struct server *server = xcalloc(1, sizeof *server);
	struct error error = {0};
	server->start_deadline = loop_deadline_in(START_SECONDS);
	if (child_start(&server->child, &pool->recipe, &error)) {
		APPEND(pool->servers, server);
		return;
	}
	note_start_failure(pool, &server->child, error.message);
	child_stop(&server->child);
	error_release(&error);
	free(server);
}

void pool_warm_up(struct pool *pool)
{
	if (!pool->servers.count)
		start_server(pool);
}

static struct server *server_in_state(const struct pool *pool, enum server_state state, size_t skipped)
{
	for (size_t i = 0; i < pool->servers.count; i++)
		if (pool->servers.items[i]->state == state && !skipped--)
			return pool->servers.items[i];
	return NULL;
}

static void hand_to_server(struct pool *pool, struct server *server, struct worker *worker)
{
	int failure = link_send_ends(&server->child.link, worker->child_ends);
	/* A server that has just died is buried in the next step, and the worker then gets a new one. */
	if (failure == EPIPE || failure == ECONNRESET) {
		server->state = SERVER_SPENT;
		return;
	}
	close_child_ends(worker);
	worker->server = server;
	if (failure)
		lose_worker(worker, xformat("Cannot reach the server: %s.", strerror(failure)));
	else if (pool->cannot_fork)
		server->state = SERVER_SPENT;
}

static void place_waiting_workers(struct pool *pool)
{
	size_t unplaced = 0;
	for (size_t i = 0; i < pool->workers.count; i++) {
		struct worker *worker = pool->workers.items[i];
		if (!is_waiting(worker))
			continue;
		struct server *server = server_in_state(pool, SERVER_READY, 0);
		if (server)
			hand_to_server(pool, server, worker);
		else if (!pool->start_failure &&
			!server_in_state(pool, SERVER_STARTING, pool->cannot_fork ? unplaced++ : 0))
			start_server(pool);
		if (pool->start_failure && is_waiting(worker))
			lose_worker(worker, xstrdup(pool->start_failure));
	}
}

static void stop_flood(struct worker *worker)
{
	if (worker->link.overflowed && worker->pid && !worker->ending.happened)
		lose_worker(worker,
			xformat("It wrote more than the limit of %d MiB to descriptor %d, which is Tally's.",
				MOST_FROM_WORKER >> 20, PROTOCOL_CHANNEL_FD));
}

/* Returns the worker's deadline. */
static uint64_t enforce_time_limit(struct worker *worker)
{
	if (worker->ending.happened || !worker->pid || worker->timed_out || worker->time_limit >= 1e9)
		return LOOP_FOREVER;
	uint64_t deadline = worker->started_at + (uint64_t)(worker->time_limit * 1e9);
	worker->timed_out = uv_hrtime() >= deadline;
	if (worker->timed_out) {
		kill(-worker->pid, SIGKILL);
		kill(worker->pid, SIGKILL); /* it may have left its group */
	}
	return deadline;
}

uint64_t pool_step(struct pool *pool)
{
	size_t kept = 0;
	for (size_t i = 0; i < pool->servers.count; i++)
		if (step_server(pool, pool->servers.items[i]))
			pool->servers.items[kept++] = pool->servers.items[i];
	pool->servers.count = kept;
	place_waiting_workers(pool);

	const struct server *starting = server_in_state(pool, SERVER_STARTING, 0);
	uint64_t next = starting ? starting->start_deadline : LOOP_FOREVER;
	for (size_t i = 0; i < pool->workers.count; i++) {
		stop_flood(pool->workers.items[i]);
		uint64_t deadline = enforce_time_limit(pool->workers.items[i]);
		next = MIN(next, deadline);
	}
	return next;
}

struct worker *pool_add_worker(struct pool *pool, json_t *request, double seconds)
{
	struct worker *worker = xcalloc(1, sizeof *worker);
	*worker = (struct worker){.child_ends = {-1, -1}, .time_limit = seconds, .request = request};
	APPEND(pool->workers, worker);
	connect_worker(worker);
	return worker;
}

void pool_free_worker(struct pool *pool, struct worker *worker)
{
	size_t kept = 0;
	for (size_t i = 0; i < pool->workers.count; i++)
		if (pool->workers.items[i] != worker)
			pool->workers.items[kept++] = pool->workers.items[i];
	pool->workers.count = kept;
	if (worker->pid && !worker->ending.happened)
		kill(-worker->pid, SIGKILL);
	close_child_ends(worker);
	link_close(&worker->link);
	json_decref(worker->request);
	free(worker->lost);
	free(worker);
}

void pool_release(struct pool *pool)
{
	while (pool->workers.count)
		pool_free_worker(pool, pool->workers.items[0]);
	for (size_t i = 0; i < pool->servers.count; i++) {
		child_stop(&pool->servers.items[i]->child);
		free(pool->servers.items[i]);
	}
	free(pool->servers.items);
	free(pool->workers.items);
	free(pool->start_failure);
	recipe_release(&pool->recipe);
	*pool = (struct pool){0};
}
