#include "stopwatch.h"

#include <sys/resource.h>
#include <time.h>
#include <valgrind/valgrind.h>

enum {
	MICROSECONDS = 1000000,
	LEAST_WAIT = 2000
};

static int64_t microseconds_of(struct timeval time)
{
	return (int64_t)time.tv_sec * MICROSECONDS + time.tv_usec;
}

static void add_readings(struct stopwatch *stopwatch, int sign)
{
	static const int whose[] = {RUSAGE_SELF, RUSAGE_CHILDREN};
	static int is_native = -1; /* asking Valgrind each time would be slow */
	if (is_native < 0)
		is_native = !RUNNING_ON_VALGRIND;
	if (!is_native)
		return;
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	stopwatch->elapsed += sign * ((int64_t)now.tv_sec * MICROSECONDS + now.tv_nsec / 1000);
	for (int i = 0; i < 2; i++) {
		struct rusage usage;
		getrusage(whose[i], &usage);
		stopwatch->busy += sign * (microseconds_of(usage.ru_utime) + microseconds_of(usage.ru_stime));
		stopwatch->sleeps += sign * usage.ru_nvcsw;
	}
}

void stopwatch_start(struct stopwatch *stopwatch)
{
	add_readings(stopwatch, -1);
}

void stopwatch_stop(struct stopwatch *stopwatch)
{
	add_readings(stopwatch, 1);
}

int stopwatch_waiting_percent(const struct stopwatch *stopwatch)
{
	int64_t waited = stopwatch->elapsed - stopwatch->busy;
	return stopwatch->sleeps && waited >= LEAST_WAIT ? (int)(100 * waited / stopwatch->elapsed) : 0;
}
