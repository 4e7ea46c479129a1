#include "effort.h"

#include <math.h>

#include "base/files.h"

enum {
	LONGEST_STATISTICS = 4096
};

/* The second number of that file. A kernel may have none. */
static double queued_time(void)
{
	struct buffer text = {0};
	struct error ignored = {0};
	file_read("/proc/thread-self/schedstat", LONGEST_STATISTICS, &text, &ignored);
	double queued = strtod(buffer_text(&text) + strcspn(buffer_text(&text), " "), NULL);
	error_release(&ignored);
	buffer_release(&text);
	return queued;
}

struct effort effort_so_far(struct reactor *reactor)
{
	struct timespec cpu;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &cpu);
	return (struct effort){(double)(uv_hrtime() - reactor_idle_time(reactor)),
		(double)cpu.tv_sec * 1e9 + (double)cpu.tv_nsec, queued_time()};
}

/* An answer ends a wait only once the thread has a CPU again, so on a crowded machine the loop alone seems idle. */
double effort_busy_time(const struct effort *before, const struct effort *after)
{
	return fmax(
		after->working - before->working, after->running - before->running + after->queued - before->queued);
}
