/* The numbers of a track that may be compared, and their steps. */
#ifndef HISTORY_COURSE_H
#define HISTORY_COURSE_H

#include "history/steps.h"
#include "history/timeline.h"

/* One value of a track, at the points that have it and may be compared. */
struct course {
	double *values;
	size_t *points; /* which point of the track each value is of */
	size_t count;
};

struct course timeline_course(const struct timeline *timeline, const struct track *track, size_t value);
void course_release(struct course *course);

/* Those that stand out from the track's own noise, in order. The caller frees the items. */
struct steps timeline_find_steps(const struct timeline *timeline, const struct track *track, size_t value);

#endif
