#include "phase.h"

#include <sched.h>
#include <uv.h>

#include "channel.h"
#include "lane.h"
#include "process/message.h"

#define PROGRESS_NANOSECONDS UINT64_C(250000000)

struct phase {
	struct target target;
	unsigned connections;
	unsigned threads;
	double seconds;
	double rate;
	bool is_warm_up;
	bool gives_way;
	struct schedule schedule;
	struct worker *workers;
	uv_mutex_t lock; /* for the rest */
	uv_cond_t changed;
	unsigned ready;
	unsigned finished;
};

struct worker {
	struct phase *phase;
	uv_thread_t thread;
	unsigned connections;
	struct ledger ledger;
};

/* The last thread to be ready starts the clock. */
static void wait_for_the_others(struct phase *phase)
{
	uv_mutex_lock(&phase->lock);
	if (++phase->ready == phase->threads) {
		schedule_begin(
			&phase->schedule, uv_hrtime(), phase->seconds, phase->rate, phase->target.transport.timeout);
		uv_cond_broadcast(&phase->changed);
	}
	while (phase->ready < phase->threads)
		uv_cond_wait(&phase->changed, &phase->lock);
	uv_mutex_unlock(&phase->lock);
}

static void work(void *context)
{
	struct worker *worker = context;
	struct phase *phase = worker->phase;
	if (phase->gives_way)
		sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
	struct lane *lane = lane_new(&phase->target, worker->connections, &worker->ledger);
	if (!phase->is_warm_up)
		lane_open_connections(lane);
	wait_for_the_others(phase);
	lane_follow(lane, &phase->schedule, phase->connections);
	lane_free(lane);
	uv_mutex_lock(&phase->lock);
	phase->finished++;
	uv_cond_broadcast(&phase->changed);
	uv_mutex_unlock(&phase->lock);
}

static void tell_progress(const struct phase *phase, uint64_t start)
{
	json_int_t successes = 0;
	json_int_t failures = 0;
	for (unsigned i = 0; i < phase->threads; i++)
		for (int fate = 0; fate < FATE_COUNT; fate++)
			*(fate == FATE_SUCCESS ? &successes : &failures) +=
				(json_int_t)phase->workers[i].ledger.fates[fate];
	channel_send("progress",
		json_pack("{sf sI sI}", "seconds", start ? (double)(uv_hrtime() - start) / 1e9 : 0, "successes",
			successes, "failures", failures));
}

static void watch_workers(struct phase *phase)
{
	uv_mutex_lock(&phase->lock);
	while (phase->finished < phase->threads)
		if (uv_cond_timedwait(&phase->changed, &phase->lock, PROGRESS_NANOSECONDS)) {
			uint64_t start = phase->schedule.start;
			uv_mutex_unlock(&phase->lock);
			tell_progress(phase, start);
			uv_mutex_lock(&phase->lock);
		}
	uv_mutex_unlock(&phase->lock);
}

static void read_order(struct phase *phase, const json_t *order)
{
	*phase = (struct phase){
		.connections = (unsigned)message_integer(order, "connections"),
		.threads = (unsigned)message_integer(order, "threads"),
		.seconds = json_number_value(json_object_get(order, "seconds")),
		.rate = json_number_value(json_object_get(order, "rate")),
		.is_warm_up = json_is_true(json_object_get(order, "warmUp")),
		.gives_way = json_is_true(json_object_get(order, "givesWay")),
	};
	if (!phase->threads || phase->threads > phase->connections || phase->connections > LOAD_MOST_CONNECTIONS ||
		phase->seconds < 1e-6 || phase->rate < 0)
		channel_give_up("It got an order for a phase that cannot be.");
	target_init(&phase->target, order);
}

void phase_serve(const json_t *order)
{
	struct phase phase;
	read_order(&phase, order);
	phase.workers = xcalloc(phase.threads, sizeof *phase.workers);
	uv_mutex_init(&phase.lock);
	uv_cond_init(&phase.changed);
	for (unsigned i = 0; i < phase.threads; i++) {
		struct worker *worker = &phase.workers[i];
		worker->phase = &phase;
		worker->connections = (phase.connections + i) / phase.threads;
		if (uv_thread_create(&worker->thread, work, worker))
			channel_give_up("It cannot start a thread.");
	}
	watch_workers(&phase);
	struct ledger *total = xcalloc(1, sizeof *total);
	for (unsigned i = 0; i < phase.threads; i++) {
		uv_thread_join(&phase.workers[i].thread);
		ledger_merge(total, &phase.workers[i].ledger);
		ledger_release(&phase.workers[i].ledger);
	}
	struct load_phase result = ledger_close(total, &phase.schedule, phase.connections);
	channel_send("loaded", json_pack("{so}", "phase", load_phase_to_json(&result)));
	load_phase_release(&result);
	ledger_release(total);
	free(total);
	free(phase.workers);
	uv_cond_destroy(&phase.changed);
	uv_mutex_destroy(&phase.lock);
	target_release(&phase.target);
}
