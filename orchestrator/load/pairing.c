#include "load/pairing.h"

#include <signal.h>

#include "base/clock.h"
#include "load/pair_messages.h"
#include "load/pair_targets.h"
#include "process/loop.h"
#include "process/message.h"
#include "results/load_file.h"

#define PLAN_SECONDS 600
#define GRACE_SECONDS 60

enum {
	MOST_TIMEOUTS_OF_A_ROUTE = 4 /* in a row, without progress to tell: of two contacts with the server */
};

/* The joining side, while it works. */
struct service {
	struct pair_peer *peer;
	struct generator *generator;
	const struct load_observer *observer;
	uv_check_t *watch;
};

bool pairing_check_plan(const struct load_plan *plan, struct error *error)
{
	json_t *json = json_pack("{ss so}", "type", "plan", "plan", pair_plan_to_json(plan));
	size_t size = json_dumpb(json, NULL, 0, JSON_COMPACT);
	json_decref(json);
	return size <= PAIR_LONGEST_PLAN ||
		error_set(error, "With their bodies, the routes take more than the %d MiB that --pair can send.",
			PAIR_LONGEST_PLAN >> 20);
}

/* The first message that is no progress. */
static json_t *follow_progress(
	struct pair_peer *peer, const struct load_plan *plan, const struct load_observer *observer, struct error *error)
{
	double patience =
		MOST_TIMEOUTS_OF_A_ROUTE * (double)(plan->routes.count + 1) * plan->transport.timeout + GRACE_SECONDS;
	struct load_status status;
	json_t *message;
	while (message_is(message = pair_peer_receive(peer, patience, error), "progress") &&
		pair_status_from_json(&status, message, plan)) {
		load_observer_tell(observer, &status);
		json_decref(message);
	}
	return message;
}

bool pairing_measure(struct pair_peer *peer, const struct load_plan *plan, const struct load_observer *observer,
	struct load_run *run, struct error *error)
{
	int64_t started_at = clock_microseconds();
	*run = (struct load_run){0};
	pair_peer_send(peer, "plan", json_pack("{so}", "plan", pair_plan_to_json(plan)));
	json_t *result = follow_progress(peer, plan, observer, error);
	bool is_read = result &&
		(message_is(result, "result") || pair_peer_reject(peer, "progress or a result", error)) &&
		pair_run_from_json(run, json_object_get(result, "run"), plan, error);
	json_decref(result);
	/* The history goes by this machine's clock. */
	run->started_at = started_at;
	if (is_read)
		pair_peer_send(peer, "thanks", json_object());
	return is_read;
}

/* The inviting side says nothing while the work goes on, so any news means that it has ended. */
static void stop_if_left_alone(uv_check_t *watch)
{
	const struct service *service = watch->data;
	const struct child *child = &service->generator->child;
	if (pair_peer_has_news(service->peer) && !child->ending.happened)
		uv_process_kill(child->handle, SIGKILL);
}

static void service_begin(struct service *service)
{
	service->watch = xcalloc(1, sizeof *service->watch);
	service->watch->data = service;
	uv_check_init(uv_default_loop(), service->watch);
	uv_check_start(service->watch, stop_if_left_alone);
}

/* Whether all went well. What the peer did comes before the work's own failure, which it may have caused. */
static bool service_end(struct service *service, struct error *failure, struct error *error)
{
	loop_drop(service->watch);
	if (pair_peer_has_news(service->peer)) {
		json_decref(pair_peer_receive(service->peer, 0, error));
		pair_peer_reject(service->peer, "silence", error);
	} else if (failure->message) {
		error_note(error, "%s", failure->message);
	}
	error_release(failure);
	return !error->message;
}

static bool spares_this_machine(
	struct pair_peer *peer, struct generator *generator, const struct load_plan *plan, struct error *error)
{
	struct service service = {peer, generator, NULL, NULL};
	struct error failure = {0};
	service_begin(&service);
	char *origin = pair_targets_name_loopback(plan);
	if (origin || (origin = pair_targets_reach_loopback(generator, plan, &failure)))
		error_note(&failure,
			"On the machine that joined, %s is that machine's own loopback, so nothing was loaded. Name the "
			"server by an address that others can reach.",
			origin);
	free(origin);
	return service_end(&service, &failure, error);
}

bool pairing_take_plan(struct pair_peer *peer, struct generator *generator, struct load_plan *plan, struct error *error)
{
	struct error flaw = {0};
	*plan = (struct load_plan){0};
	json_t *message = pair_peer_receive(peer, PLAN_SECONDS, error);
	bool is_read = message && (message_is(message, "plan") || pair_peer_reject(peer, "a plan", error)) &&
		(pair_plan_from_json(plan, json_object_get(message, "plan"), &flaw) ||
			error_set(error, "The plan of the inviting machine cannot be used. %s", flaw.message));
	error_release(&flaw);
	json_decref(message);
	return is_read && (peer->shares_loopback || spares_this_machine(peer, generator, plan, error));
}

static void pass_on_progress(void *context, const struct load_status *status)
{
	const struct service *service = context;
	pair_peer_send(service->peer, "progress", pair_status_to_json(status));
	load_observer_tell(service->observer, status);
}

static bool deliver(struct pair_peer *peer, const struct load_run *run, struct error *error)
{
	pair_peer_send(peer, "result", json_pack("{so}", "run", load_run_to_json(run)));
	json_t *reply = pair_peer_receive(peer, GRACE_SECONDS, error);
	bool has_arrived = reply && (message_is(reply, "thanks") || pair_peer_reject(peer, "a receipt", error));
	json_decref(reply);
	if (has_arrived)
		peer->is_connected = false;
	return has_arrived;
}

bool pairing_serve(struct pair_peer *peer, struct generator *generator, const struct load_plan *plan,
	const struct load_observer *observer, struct load_run *run, struct error *error)
{
	struct service service = {peer, generator, observer, NULL};
	struct error failure = {0};
	service_begin(&service);
	load_measure(generator, plan, &(struct load_observer){pass_on_progress, &service}, run, &failure);
	pair_run_mark(run);
	return service_end(&service, &failure, error) && deliver(peer, run, error);
}
