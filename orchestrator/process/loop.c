#include "process/loop.h"

#include <signal.h>
#include <unistd.h>

#include "process/orphans.h"

enum {
	FEWEST_FREE_DESCRIPTORS = 16
};

static const int interrupts[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};

static uv_timer_t *deadline_timer;
static uv_async_t *wake_up;
static volatile sig_atomic_t interrupted_by;

/* After an interrupt this comes each second, and ends any write to a reader that has stalled. */
static void break_blocked_call(int signal_number)
{
	alarm(1);
}

static void note_interrupt(int signal_number)
{
	interrupted_by = signal_number;
	sigaction(SIGALRM, &(struct sigaction){.sa_handler = break_blocked_call}, NULL);
	alarm(1);
	uv_async_send(wake_up); /* NOLINT(bugprone-signal-handler,cert-sig30-c): libuv documents it as safe here */
}

/* A signal that the caller has told us to ignore, as nohup does, stays ignored. SIGINT always counts. */
static void handle_interrupts(void (*handler)(int))
{
	for (size_t i = 0; i < COUNT_OF(interrupts); i++)
		if (signal(interrupts[i], handler) == SIG_IGN && interrupts[i] == SIGHUP)
			signal(interrupts[i], SIG_IGN);
}

/* libuv aborts if it finds no descriptors for its signal handling, and removing a tree of files takes some too. */
static bool has_descriptors(void)
{
	int taken[FEWEST_FREE_DESCRIPTORS];
	size_t count = 0;
	while (count < FEWEST_FREE_DESCRIPTORS && (taken[count] = dup(STDIN_FILENO)) >= 0)
		count++;
	for (size_t i = 0; i < count; i++)
		close(taken[i]);
	return count == FEWEST_FREE_DESCRIPTORS;
}

bool loop_start(struct error *error)
{
	uv_loop_t *loop = has_descriptors() ? uv_default_loop() : NULL;
	if (!loop)
		return error_set(error, "Cannot start the event loop. Is the limit of open files too low?");
	deadline_timer = xcalloc(1, sizeof *deadline_timer);
	wake_up = xcalloc(1, sizeof *wake_up);
	uv_timer_init(loop, deadline_timer);
	uv_async_init(loop, wake_up, NULL);
	handle_interrupts(note_interrupt);
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	/* A mask is inherited, and with SIGCHLD in it no child would be seen to end. */
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	orphans_adopt();
	return true;
}

int loop_finish(void)
{
	if (!wake_up)
		return 0;
	orphans_end();
	handle_interrupts(SIG_DFL);
	loop_drop(deadline_timer);
	loop_drop(wake_up);
	uv_run(uv_default_loop(), UV_RUN_NOWAIT);
	if (uv_loop_close(uv_default_loop()))
		abort(); /* a handle was left open, which is a bug */
	return interrupted_by;
}

static void end_wait(uv_timer_t *timer)
{
	uv_stop(timer->loop);
}

bool loop_wait(uint64_t deadline, struct error *error)
{
	uint64_t now = uv_hrtime();
	uv_update_time(uv_default_loop());
	uv_timer_start(deadline_timer, end_wait, deadline > now ? (deadline - now) / 1000000 + 1 : 0, 0);
	uv_run(uv_default_loop(), UV_RUN_ONCE);
	orphans_reap();
	return loop_may_go_on(error);
}

bool loop_may_go_on(struct error *error)
{
	return !interrupted_by || error_set(error, "Interrupted.");
}

bool loop_is_interrupted(void)
{
	return interrupted_by;
}

uint64_t loop_deadline_in(double seconds)
{
	return seconds < 1e9 ? uv_hrtime() + (uint64_t)(seconds * 1e9) : LOOP_FOREVER;
}

static void free_handle(uv_handle_t *handle)
{
	free(handle);
}

void loop_drop(void *handle)
{
	if (handle)
		uv_close(handle, free_handle);
}
