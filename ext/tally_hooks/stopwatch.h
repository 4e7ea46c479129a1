/* Tells how much of a native call was waiting, which no count shows. Under Valgrind it does nothing. */
#ifndef TALLY_STOPWATCH_H
#define TALLY_STOPWATCH_H

#include <stdint.h>

/* All zero is a stopped one. */
struct stopwatch {
	int64_t elapsed; /* in microseconds */
	int64_t busy; /* with the children that were waited for */
	int64_t sleeps;
};

void stopwatch_start(struct stopwatch *stopwatch);
void stopwatch_stop(struct stopwatch *stopwatch);

/* 0 for less than two milliseconds, and for a call that never slept but only had to share its CPU. */
int stopwatch_waiting_percent(const struct stopwatch *stopwatch);

#endif
