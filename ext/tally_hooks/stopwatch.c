#include "stopwatch.h"

#include <stdbool.h>
#include <sys/resource.h>
#include <time.h>
#include <valgrind/valgrind.h>

enum {
	NANOSECONDS = 1000000000,
	LEAST_WAIT = 2000000
};

static bool is_native(void)
{
	static int answer = -1; /* asking Valgrind each time would be slow */
	if (answer < 0)
		answer = !RUNNING_ON_VALGRIND;
	return answer;
}

static int64_t nanoseconds_of(struct timeval time)
{
	return (int64_t)time.tv_sec * NANOSECONDS + (int64_t)time.tv_usec * 1000;
}

int64_t stopwatch_now(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * NANOSECONDS + now.tv_nsec;
}

static void add_usage(struct stopwatch *stopwatch, int sign)
{
	static const int whose[] = {RUSAGE_SELF, RUSAGE_CHILDREN};
	for (int i = 0; i < 2; i++) {
		struct rusage usage;
		getrusage(whose[i], &usage);
		stopwatch->user += sign * nanoseconds_of(usage.ru_utime);
		stopwatch->system += sign * nanoseconds_of(usage.ru_stime);
		stopwatch->sleeps += sign * usage.ru_nvcsw;
	}
}

/* The clock is read innermost, so that the system calls stay out of its time. */
void stopwatch_start(struct stopwatch *stopwatch)
{
	if (!is_native())
		return;
	add_usage(stopwatch, -1);
	stopwatch->elapsed -= stopwatch_now();
}

void stopwatch_stop(struct stopwatch *stopwatch)
{
	if (!is_native())
		return;
	stopwatch->elapsed += stopwatch_now();
	add_usage(stopwatch, 1);
}

int stopwatch_waiting_percent(const struct stopwatch *stopwatch)
{
	int64_t waited = stopwatch->elapsed - stopwatch->user - stopwatch->system;
	return stopwatch->sleeps && waited >= LEAST_WAIT ? (int)(100 * waited / stopwatch->elapsed) : 0;
}
