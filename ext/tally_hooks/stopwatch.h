/* The time on the clock and on the processor, added up over stretches. Under Valgrind it stands still. */
#ifndef TALLY_STOPWATCH_H
#define TALLY_STOPWATCH_H

#include <stdint.h>

/* All zero is a stopped one. The times are nanoseconds, and include those of children that have been waited for. */
struct stopwatch {
	int64_t elapsed;
	int64_t user;
	int64_t system;
	int64_t sleeps;
};

/* The monotonic clock. Added to the `elapsed` of a running stopwatch, it gives the time so far. */
int64_t stopwatch_now(void);

void stopwatch_start(struct stopwatch *stopwatch);
void stopwatch_stop(struct stopwatch *stopwatch);

/* The share of the time spent asleep; 0 unless that was two milliseconds or more. */
int stopwatch_waiting_percent(const struct stopwatch *stopwatch);

#endif
