/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The batches are simulated in their order whichever thread takes them, so no number depends on any of this. */
#include "relay.h"

#include <stdatomic.h>

#include "core.h"
#include "profile.h"
#include "pub_tool_libcfile.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_libcsignal.h"
#include "pub_tool_mallocfree.h"
#include "pub_tool_vki.h"
#include "pub_tool_vkiscnums.h"

enum {
	BATCH_SIZE = 1152,
	BATCH_COUNT = 32,
	/* About every 10 ms, so that a short case never looks. */
	BATCHES_PER_PERIOD = 4096,
	PERIODS_BETWEEN_TRIALS = 16,
	SPINS_BEFORE_SLEEP = 4000,
	SLEEP_NANOSECONDS = 100000,
	STACK_SIZE = 64 << 10,
};

#define OWN_LINE __attribute__((aligned(2 * CACHE_LINE_SIZE)))

static struct batch {
	uint64_t addresses[BATCH_SIZE];
	uint8_t shapes[BATCH_SIZE];
	size_t count;
} batches[BATCH_COUNT] OWN_LINE;

static atomic_uint passed OWN_LINE;
static atomic_uint simulated OWN_LINE;
static atomic_bool is_taken OWN_LINE;
static Bool has_helper OWN_LINE;
static UInt known_simulated;
static Bool is_passing;
static UInt batches_seen;

/* Either thread may do this, so the program need not wait for a helper that sleeps. Returns whether it did anything. */
static Bool simulate_waiting_batches(struct cache *cache)
{
	if (atomic_load(&simulated) == atomic_load(&passed) || atomic_load(&is_taken) ||
		atomic_exchange(&is_taken, True))
		return False;
	for (UInt next = atomic_load(&simulated), end = atomic_load(&passed); next != end; next++) {
		const struct batch *batch = &batches[next % BATCH_COUNT];
		cache_simulate(cache, batch->addresses, batch->shapes, batch->count);
		atomic_store_explicit(&simulated, next + 1, memory_order_release);
	}
	atomic_store(&is_taken, False);
	return True;
}

static void idle(UInt *spins)
{
	static const struct vki_timespec nap = {0, SLEEP_NANOSECONDS};
	if (++*spins > SPINS_BEFORE_SLEEP)
		VG_(do_syscall)(__NR_nanosleep, (UWord)&nap, 0, 0, 0, 0, 0, 0, 0);
#ifdef VGA_amd64
	__builtin_ia32_pause();
#endif
}

static Word help(void *cache)
{
	for (UInt spins = 0;; idle(&spins))
		while (simulate_waiting_batches(cache))
			spins = 0;
	return 0;
}

/* Valgrind does not know of this thread. It has all signals blocked, and ends with the process. */
static void start_helper_if_allowed(struct cache *cache)
{
	static UChar stack[STACK_SIZE] OWN_LINE;
	struct vg_stat status;
	HChar *permit = profile_path(".spare");
	Bool is_allowed = !sr_isError(VG_(stat)(permit, &status));
	VG_(free)(permit);
	if (!is_allowed)
		return;
	vki_sigset_t all = {{~0UL}};
	vki_sigset_t usual;
	Long flags = VKI_CLONE_VM | VKI_CLONE_FS | VKI_CLONE_FILES | VKI_CLONE_SIGHAND | VKI_CLONE_THREAD |
		VKI_CLONE_SYSVSEM;
	VG_(sigprocmask)(VKI_SIG_SETMASK, &all, &usual);
	has_helper = CLONE_THREAD_FUNCTION(help, stack + STACK_SIZE, flags, cache, NULL, NULL, NULL) > 0;
	VG_(sigprocmask)(VKI_SIG_SETMASK, &usual, NULL);
}

static void wait_until_at_most(struct cache *cache, UInt waiting)
{
	UInt end = atomic_load_explicit(&passed, memory_order_relaxed);
	for (UInt spins = 0; end - known_simulated > waiting; known_simulated = atomic_load(&simulated))
		if (end - atomic_load(&simulated) > waiting && !simulate_waiting_batches(cache))
			idle(&spins);
}

static void pass_on(struct cache *cache, const uint64_t *addresses, const uint8_t *shapes, size_t count)
{
	wait_until_at_most(cache, BATCH_COUNT - 1);
	UInt next = atomic_load_explicit(&passed, memory_order_relaxed);
	struct batch *batch = &batches[next % BATCH_COUNT];
#pragma GCC ivdep
	for (size_t i = 0; i < count; i++) {
		batch->addresses[i] = addresses[i];
		batch->shapes[i] = shapes[i];
	}
	batch->count = count;
	atomic_store_explicit(&passed, next + 1, memory_order_release);
}

static ULong microseconds_now(void)
{
	struct vki_timeval now;
	VG_(gettimeofday)(&now, NULL);
	return (ULong)now.tv_sec * 1000000 + now.tv_usec;
}

/*
 * Between cores that share no cache, passing a batch on costs more than simulating it. So after every few
 * periods the other way gets one period, and is kept if that was quicker.
 */
static void choose_way(struct cache *cache)
{
	static ULong period_start;
	static ULong last_length;
	static UInt periods;
	ULong now = microseconds_now();
	ULong length = now - period_start;
	if (!has_helper) {
		start_helper_if_allowed(cache);
	} else {
		UInt phase = periods++ % PERIODS_BETWEEN_TRIALS;
		if (phase == 0 || (phase == 1 && length >= last_length))
			is_passing = !is_passing;
	}
	last_length = length;
	period_start = now;
}

void relay_simulate(struct cache *cache, const uint64_t *addresses, const uint8_t *shapes, size_t count)
{
	if (++batches_seen % BATCHES_PER_PERIOD == 0)
		choose_way(cache);
	if (is_passing && count <= BATCH_SIZE) {
		pass_on(cache, addresses, shapes, count);
	} else {
		relay_finish(cache);
		cache_simulate(cache, addresses, shapes, count);
	}
}

void relay_finish(struct cache *cache)
{
	wait_until_at_most(cache, 0);
}

/* A fork has no helper. Nothing is waiting then, since the costs are settled before every fork. */
static void in_fork(ThreadId thread)
{
	has_helper = is_passing = False;
	atomic_store(&is_taken, False);
}

void relay_init(void)
{
	VG_(atfork)(NULL, NULL, in_fork);
}
