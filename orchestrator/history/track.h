/* Which of a case's results make its track. */
#ifndef HISTORY_TRACK_H
#define HISTORY_TRACK_H

#include "history/timeline.h"

/* Until the stations are known, a point's is a place: two for each commit, the second for changes on top of it. */
struct points {
	struct point *items;
	size_t count;
};

/* Leaves no points. `slots` is room to work in: one for each place, all zero before and after. */
void track_add(struct timeline *timeline, struct points *points, struct point *slots);

#endif
